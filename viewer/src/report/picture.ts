// What a peer's screen showed at the cursor.
import type { Figure, Footprint, Picture, Point, Trail } from "../scene/types";
import { palette, playerColour } from "../ui/palette";
import type { Run } from "./data";
import { characterText } from "./format";
import type { Moment } from "./motion";
import type { Actor, Outlook } from "./outlook";
import type { Layer } from "./session";
import type { Sheet } from "./sheet";

const TRAIL_SECONDS = 4;
const FOOTPRINT_SECONDS = 10;
// The camera's height is a mean over this long, so that it glides over stairs and jumps.
const GLIDE_SECONDS = 0.3;

function figureOf({ track, motion }: Actor, moment: Moment, colour: string): Figure {
  return {
    key: `${track.peer === 0 ? "server" : "client"} ${track.character}`,
    rig: motion.rig,
    position: motion.position(moment),
    yaw: motion.yaw(moment),
    pose: motion.pose(moment),
    colour,
  };
}

function footprintsOf(plants: Sheet, time: number, origin: Run["origin"]): Footprint[] {
  const footprints: Footprint[] = [];
  const [first, end] = plants.rowsBetween(time - FOOTPRINT_SECONDS, time);
  for (let row = first; row < end; ++row) {
    const value = (name: string) => plants.value(name, row);
    const point = (prefix: string): Point => [
      value(`${prefix}x`) - origin[0],
      value(`${prefix}y`) - origin[1],
      value(`${prefix}z`) - origin[2],
    ];
    const [x, z] = [value("normal.x") || 0, value("normal.z") || 0];
    footprints.push({
      from: point(""),
      to: point("to."),
      normal: [x, Math.sqrt(Math.max(1 - x * x - z * z, 0)), z],
      yaw: value("yaw"),
      heel: value("point") % 2 === 0,
      slideCm: value("cm"),
    });
  }
  return footprints;
}

function targetOf({ motion }: Actor, time: number): Point {
  const positionAt = (share: number) => {
    const moment = motion.nearest(time + share * GLIDE_SECONDS);
    return moment ? motion.position(moment) : ([0, 0, 0] as const);
  };
  const [x, y, z] = positionAt(0);
  const shares = [-0.5, -0.375, -0.25, -0.125, 0, 0.125, 0.25, 0.375, 0.5];
  const mean = shares.reduce((sum, share) => sum + positionAt(share)[1], 0) / shares.length;
  // A teleport is no stair.
  return [x, Math.abs(mean - y) < 1 ? mean : y, z];
}

export function pictureOf(outlook: Outlook, time: number, layers: Record<Layer, boolean>): Picture {
  const { run, subject, ghost } = outlook;
  const figures: Figure[] = [];
  const trails: Trail[] = [];

  // The others are where this screen had them at the moment when it showed the subject's tick.
  const now = subject?.motion.atTime(time);
  for (const actor of outlook.cast) {
    const chosen = actor === subject;
    const moment =
      now && subject && !chosen
        ? actor.motion.atClock(subject.motion.value("clock", now))
        : actor.motion.atTime(time);
    if (!moment) {
      continue;
    }

    const { character } = actor.track;
    const colour = chosen ? palette.client : playerColour(1 + (character % 5));
    const label = chosen ? undefined : characterText(run.characters[character]);
    figures.push({ ...figureOf(actor, moment, colour), label, capsule: chosen && layers.capsule });
    if (chosen && layers.trail) {
      trails.push({ points: actor.motion.trail(moment, TRAIL_SECONDS), colour: "#e8650a" });
    }
  }

  const onServer = layers.ghost ? ghost?.motion.atTime(time) : null;
  if (ghost && onServer) {
    const figure = figureOf(ghost, onServer, palette.server);
    figures.push({ ...figure, key: "ghost", ghost: true, capsule: layers.capsule });
    if (layers.trail) {
      const points = ghost.motion.trail(onServer, TRAIL_SECONDS);
      trails.unshift({ points, colour: "#1596e6", width: 0.04 });
    }
  }

  const followed = subject?.motion.frames.rows ? subject : ghost;
  return {
    figures,
    trails,
    footprints: subject && layers.footprints ? footprintsOf(subject.plants, time, run.origin) : [],
    target: followed ? targetOf(followed, time) : [0, 0, 0],
  };
}
