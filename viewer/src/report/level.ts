import type { LevelShape } from "../scene/types";
import type { Place, Run } from "./data";
import type { Pack } from "./pack";

const FLOOR_MARGIN = 200;

// For a run with no level: a square under all that the first peer recorded.
async function floorOf(run: Run, pack: Pack): Promise<number[]> {
  const low = [0, 0, 0];
  const high = [0, 0, 0];
  for (const track of run.tracks.filter(({ peer }) => peer === run.tracks[0].peer)) {
    const frames = await pack.sheet(track.frames);
    ["x", "y", "z"].forEach((name, axis) => {
      for (const value of frames.column(name).filter(Number.isFinite)) {
        low[axis] = Math.min(low[axis], value - run.origin[axis]);
        high[axis] = Math.max(high[axis], value - run.origin[axis]);
      }
    });
  }

  const [x0, y, z0] = [low[0] - FLOOR_MARGIN, low[1], low[2] - FLOOR_MARGIN];
  const [x1, z1] = [high[0] + FLOOR_MARGIN, high[2] + FLOOR_MARGIN];
  return [x0, y, z0, x0, y, z1, x1, y, z1, x0, y, z0, x1, y, z1, x1, y, z0];
}

async function cornersAt(place: Place, pack: Pack): Promise<Float32Array> {
  const sheet = await pack.sheet(place);
  const columns = ["x", "y", "z"].map((name) => sheet.column(name));
  return Float32Array.from(
    { length: columns[0].length * 3 },
    (_, index) => columns[index % 3][Math.floor(index / 3)],
  );
}

// From the run's origin.
export async function loadLevel(run: Run, pack: Pack): Promise<LevelShape> {
  return {
    fixed: await (run.level ? cornersAt(run.level, pack) : floorOf(run, pack)),
    platforms: await Promise.all(run.platforms.map(({ shape }) => cornersAt(shape, pack))),
  };
}
