import { Matrix4, Quaternion, Vector3 } from "three";
import { JOINT_SIZE } from "./types";

const UNIT_SCALE = new Vector3(1, 1, 1);
const rotation = new Quaternion();
const translation = new Vector3();

export function jointPosition(pose: ArrayLike<number>, joint: number): Vector3 {
  return new Vector3().fromArray(pose, joint * JOINT_SIZE + 4);
}

export function jointMatrix(pose: ArrayLike<number>, joint: number, out = new Matrix4()): Matrix4 {
  rotation.fromArray(pose as number[], joint * JOINT_SIZE).normalize();
  translation.fromArray(pose, joint * JOINT_SIZE + 4);
  return out.compose(translation, rotation, UNIT_SCALE);
}
