import { Vector3 } from "three";
import type { Point } from "../scene/types";
import type { Shown } from "./connection";

// Seconds in which the camera closes half of its gap. Across, it hides no more than a stride's
// surge, so that a correction can still be felt. Upwards, it softens a jump and a stair's first step.
const ACROSS_HALF_LIFE = 0.035;
const UP_HALF_LIFE = 0.09;
const MAX_GAP = 1;

// The point that a third-person camera looks at.
export class Follower {
  private at?: Vector3;

  get target(): Point {
    return this.at?.toArray() ?? [0, 0, 0];
  }

  follow({ position, bodyOffset, teleported }: Shown, seconds: number): void {
    // The capsule climbs a stair at once, and the body does not.
    const goal = new Vector3(position[0], position[1] + bodyOffset, position[2]);
    if (!this.at || teleported) {
      this.at = goal;
      return;
    }

    const [across, up] = [ACROSS_HALF_LIFE, UP_HALF_LIFE].map((life) => 2 ** (-seconds / life));
    this.at
      .sub(goal)
      .multiply(new Vector3(across, up, across))
      .clampLength(0, MAX_GAP)
      .add(goal);
  }
}
