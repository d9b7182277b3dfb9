// One track's frames, sampled at any time between them.
import { MathUtils, Quaternion, Vector3 } from "three";
import { type Figure, JOINT_SIZE, type Point, type Rig } from "../scene/types";
import type { Run } from "./data";
import { lastAtOrBefore, type Sheet } from "./sheet";

// Frames more seconds apart than this have nothing between them: the character was not there.
const LONGEST_GAP = 1;
// How long the first and the last frame are shown for.
const END_HOLD = 0.25;

// A moment `share` of the way from a row to the next.
export interface Moment {
  row: number;
  share: number;
}

export class Motion {
  private readonly clocks: Float64Array;
  private readonly columnNames: string[];

  constructor(
    readonly frames: Sheet,
    private readonly poses: Sheet,
    readonly rig: Rig | null,
    private readonly origin: Run["origin"],
  ) {
    this.clocks = frames.column("clock");
    this.columnNames = poses.names;
  }

  atTime(time: number): Moment | null {
    return this.find(this.frames.at, time);
  }

  // By the peer's own clock.
  atClock(clock: number): Moment | null {
    return this.find(this.clocks, clock);
  }

  // The last that there was by then, or else the first.
  nearest(time: number): Moment | null {
    const row = Math.max(this.frames.rowAt(time), 0);
    return this.atTime(time) ?? (this.frames.rows > 0 ? { row, share: 0 } : null);
  }

  value(name: string, moment: Moment): number {
    return mix(this.frames, name, moment);
  }

  position(moment: Moment): Point {
    const [x, y, z] = this.origin;
    return [this.value("x", moment) - x, this.value("y", moment) - y, this.value("z", moment) - z];
  }

  yaw({ row, share }: Moment): number {
    const from = this.frames.value("yaw", row);
    const turn = this.frames.value("yaw", row + 1) - from;
    const shortest = MathUtils.euclideanModulo(turn + Math.PI, 2 * Math.PI) - Math.PI;
    return (share > 0 ? from + shortest * share : from) || 0;
  }

  // In model space.
  pose(moment: Moment): Float64Array {
    const pose = Float64Array.from(this.columnNames, (name) => mix(this.poses, name, moment));
    const turns: Quaternion[] = [];
    const shifts: Vector3[] = [];

    this.rig?.parents.forEach((parent, joint) => {
      const turn = new Quaternion().fromArray(pose, joint * JOINT_SIZE).normalize();
      const shift = new Vector3().fromArray(pose, joint * JOINT_SIZE + 4);
      if (parent >= 0) {
        turn.premultiply(turns[parent]);
        shift.applyQuaternion(turns[parent]).add(shifts[parent]);
      }
      turns.push(turn);
      shifts.push(shift);
      pose.set([...turn, ...shift], joint * JOINT_SIZE);
    });
    return pose;
  }

  figure(moment: Moment, key: string, colour: string): Figure {
    const [position, yaw, pose] = [this.position(moment), this.yaw(moment), this.pose(moment)];
    return { key, rig: this.rig, position, yaw, pose, colour };
  }

  // Three numbers a point, up to `end`.
  trail(end: Moment, seconds: number): number[] {
    const points: number[] = [];
    const start = Math.max(this.frames.rowAt(this.frames.at[end.row] - seconds), 0);
    for (let row = start; row <= end.row; ++row) {
      if (this.frames.value("cut", row) === 1) {
        points.push(Number.NaN, Number.NaN, Number.NaN);
      }
      points.push(...this.position({ row, share: 0 }));
    }
    return [...points, ...this.position(end)];
  }

  private find(times: Float64Array, time: number): Moment | null {
    const row = lastAtOrBefore(times, time);
    if (row < 0) {
      return times[0] - time <= END_HOLD ? { row: 0, share: 0 } : null;
    }

    const gap = times[row + 1] - times[row];
    if (!(gap <= LONGEST_GAP)) {
      return time - times[row] <= END_HOLD ? { row, share: 0 } : null;
    }
    const cut = this.frames.value("cut", row + 1) === 1;
    return { row, share: cut ? 0 : (time - times[row]) / gap };
  }
}

function mix(sheet: Sheet, name: string, { row, share }: Moment): number {
  const from = sheet.value(name, row);
  return share > 0 ? MathUtils.lerp(from, sheet.value(name, row + 1), share) : from;
}
