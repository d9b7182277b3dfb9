// A body for a skeleton that has no mesh, like an artist's wooden figure. Sizes are in metres for a
// figure 1.8 m tall, and scale with its height.
import { MathUtils, Vector3 } from "three";
import { jointMatrix, jointPosition } from "./pose";
import { Sculpture, type Section } from "./sculpt";
import type { Leg, Rig, Skin } from "./types";

const REFERENCE_HEIGHT = 1.8;
const JOINT_SHADE = 0.16;
const SHOE_SHADE = 0.08;
const FORWARD = new Vector3(0, 0, 1);

// Rows of a position along a part, and its radii there.
type Profile = number[][];

// From the hips to the base of the neck.
const TRUNK: Profile = [
  [0, 0.145, 0.1],
  [0.15, 0.135, 0.095],
  [0.35, 0.115, 0.085],
  [0.6, 0.145, 0.102],
  [0.8, 0.16, 0.105],
  [0.92, 0.145, 0.08],
  [1, 0.07, 0.052],
  [1.05, 0.042, 0.044],
];
const THIGH: Profile = [
  [0.05, 0.076],
  [0.3, 0.078],
  [0.86, 0.052],
];
const SHIN: Profile = [
  [0.13, 0.047],
  [0.32, 0.054],
  [0.9, 0.031],
];
// By how much of the limb lies beyond a joint, which tells a shoulder from a knuckle.
const LIMB: Profile = [
  [0, 0.008],
  [0.08, 0.011],
  [0.15, 0.026],
  [0.42, 0.038],
  [0.72, 0.05],
];
const HAND_LENGTH = 0.15;

function radiiAt(profile: Profile, position: number): number[] {
  const above = profile.findIndex((row) => row[0] > position);
  if (above <= 0) {
    return profile[above === 0 ? 0 : profile.length - 1].slice(1);
  }
  const [low, high] = [profile[above - 1], profile[above]];
  const share = MathUtils.inverseLerp(low[0], high[0], position);
  return low.map((value, index) => MathUtils.lerp(value, high[index], share)).slice(1);
}

class Carver {
  readonly sculpture = new Sculpture();
  private readonly scale: number;
  private readonly points: Vector3[];

  constructor(private readonly rig: Rig) {
    this.scale = rig.height / REFERENCE_HEIGHT;
    this.points = rig.parents.map((_, joint) => jointPosition(rig.rest, joint));
  }

  carve(): void {
    const { rig } = this;
    if (rig.legs.length === 0) {
      for (const root of this.childrenOf(-1)) {
        this.addLimb(root);
      }
      return;
    }

    const spine = this.pathTo(this.findHead());
    const legs = rig.legs.flatMap((leg) => this.pathTo(leg.hip).slice(1));
    this.addTrunk(spine);
    for (const leg of rig.legs) {
      this.addLeg(leg);
    }
    for (const joint of spine.slice(0, -1).flatMap((parent) => this.childrenOf(parent))) {
      if (!spine.includes(joint) && !legs.includes(joint)) {
        this.addLimb(joint);
      }
    }
  }

  private childrenOf(parent: number): number[] {
    return this.rig.parents.flatMap((each, joint) => (each === parent ? [joint] : []));
  }

  // From the pelvis. Empty for a joint that is not below it.
  private pathTo(joint: number): number[] {
    const path = [];
    for (let at = joint; at >= 0; at = this.rig.parents[at]) {
      path.unshift(at);
      if (at === this.rig.pelvis) {
        return path;
      }
    }
    return [];
  }

  private findHead(): number {
    const joints = this.points
      .map((_, joint) => joint)
      .filter((joint) => this.pathTo(joint).length);
    const named = joints.find((joint) => /head(?![a-z])/i.test(this.rig.names[joint]));
    return named ?? joints.reduce((a, b) => (this.points[b].y > this.points[a].y ? b : a));
  }

  private section(at: Vector3, [width, depth = width]: number[]): Section {
    return { at, width: width * this.scale, depth: depth * this.scale };
  }

  private addBall(joint: number, radius: number): void {
    this.sculpture.add(joint, [this.section(this.points[joint], [radius])], { shade: JOINT_SHADE });
  }

  private addBone(from: number, to: number, profile: Profile): void {
    const along = (share: number) => this.points[from].clone().lerp(this.points[to], share);
    const sections = profile.map(([share, ...radii]) => this.section(along(share), radii));
    this.sculpture.add(from, sections);
  }

  private addTrunk(spine: number[]): void {
    const head = spine[spine.length - 1];
    const [left, right] = this.rig.legs.map((leg) => this.points[leg.hip]);
    const side = left.clone().sub(right).normalize();
    const hips = left.clone().lerp(right, 0.5);
    const neckHeight = this.points[head].y - 0.08 * this.scale;
    const shareAt = (point: Vector3) => MathUtils.inverseLerp(hips.y, neckHeight, point.y);

    const sections = spine.slice(0, -1).flatMap((joint, index) => {
      const [from, to] = [index === 0 ? hips : this.points[joint], this.points[spine[index + 1]]];
      // A bone that does not rise, as where a spine starts at the pelvis, would fold the trunk.
      const rises = to.y - Math.max(from.y, hips.y) > 0.01 * this.scale;
      return (rises ? [0.1, 0.3, 0.5, 0.7, 0.9] : []).map((share) => {
        const at = from.clone().lerp(to, share);
        const neighbour = spine[share < 0.5 ? Math.max(index - 1, 0) : index + 1];
        const follows = { joint: neighbour, weight: Math.abs(share - 0.5) };
        return { ...this.section(at, radiiAt(TRUNK, shareAt(at))), joint, follows };
      });
    });
    if (sections.length > 0) {
      this.sculpture.add(spine[0], sections, { side, cap: 0.8 });
    }
    this.addHead(head, side);
  }

  private addHead(head: number, side: Vector3): void {
    const at = (up: number, ahead: number) =>
      new Vector3(0, up, ahead).multiplyScalar(this.scale).add(this.points[head]);

    const skull = [this.section(at(0.045, 0.025), [0.066, 0.078])];
    skull.push(this.section(at(0.115, 0.015), [0.082, 0.096]));
    this.sculpture.add(head, skull, { side });

    // A visor shows which way it faces.
    const visor = [0.092, 0.112].map((up) => this.section(at(up, 0.055), [0.07, 0.066]));
    this.sculpture.add(head, visor, { side, shade: SHOE_SHADE, cap: 0.3 });
  }

  private addLeg(leg: Leg): void {
    this.addBone(leg.hip, leg.knee, THIGH);
    this.addBall(leg.knee, 0.048);
    this.addBone(leg.knee, leg.ankle, SHIN);
    this.addBall(leg.ankle, 0.034);
    this.addShoe(leg);
  }

  // Its underside passes through the heel and the ball, so what touches the ground on the screen
  // is what is measured.
  private addShoe(leg: Leg): void {
    const ankle = jointMatrix(this.rig.rest, leg.ankle);
    const heel = new Vector3(...leg.heel).applyMatrix4(ankle);
    const ball = new Vector3(...leg.ball).applyMatrix4(ankle);
    const up = new Vector3(...leg.soleNormal).transformDirection(ankle);
    const ahead = ball.equals(heel) ? FORWARD : ball.clone().sub(heel).normalize();
    const finish = { side: new Vector3().crossVectors(up, ahead), shade: SHOE_SHADE };
    const over = (point: Vector3, width: number, depth: number) =>
      this.section(point.clone().addScaledVector(up, depth * this.scale), [width, depth]);

    const arch = heel.clone().lerp(ball, 0.4);
    const joint = over(ball, 0.048, 0.024);
    const tip = over(ball.clone().addScaledVector(ahead, 0.05 * this.scale), 0.04, 0.018);
    const back = over(heel.clone().addScaledVector(ahead, 0.01 * this.scale), 0.036, 0.034);
    this.sculpture.add(leg.ankle, [back, over(arch, 0.042, 0.04), joint], finish);
    this.sculpture.add(leg.toe >= 0 ? leg.toe : leg.ankle, [joint, tip], finish);
  }

  // The length of the limb from this joint on, at the reference height.
  private reach(joint: number): number {
    const beyond = this.childrenOf(joint).map(
      (child) => this.points[joint].distanceTo(this.points[child]) / this.scale + this.reach(child),
    );
    return Math.max(this.isBareWrist(joint) ? HAND_LENGTH : 0, ...beyond);
  }

  // A limb that ends in a bone as long as a forearm has no joints for its hand.
  private isBareWrist(joint: number): boolean {
    const parent = this.rig.parents[joint];
    const long =
      parent >= 0 && this.points[joint].distanceTo(this.points[parent]) > 0.17 * this.scale;
    return long && !this.rig.parents.includes(joint);
  }

  private addLimb(joint: number): void {
    const [radius] = radiiAt(LIMB, this.reach(joint));
    this.addBall(joint, radius * 0.95);

    for (const child of this.childrenOf(joint)) {
      const [end] = radiiAt(LIMB, this.reach(child));
      this.addBone(joint, child, [
        [0.12, radius],
        [0.35, radius],
        [0.88, end],
      ]);
      this.addLimb(child);
    }

    if (this.isBareWrist(joint)) {
      const wrist = this.points[joint];
      const out = wrist.clone().sub(this.points[this.rig.parents[joint]]).setLength(this.scale);
      const at = (metres: number) => wrist.clone().addScaledVector(out, metres);
      const palm = [this.section(at(0.045), [0.022, 0.036]), this.section(at(0.11), [0.02, 0.04])];
      this.sculpture.add(joint, palm);
    }
  }
}

export function solidLimbs(rig: Rig): Skin {
  const carver = new Carver(rig);
  carver.carve();
  return carver.sculpture.toSkin(rig);
}
