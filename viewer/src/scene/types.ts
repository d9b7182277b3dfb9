// What a Stage draws, as plain data. Units are metres and radians, +Y is up and +Z forward. The GPU
// works in floats, so for a level far from the origin, subtract one point from all positions.

export type Point = readonly [number, number, number];

// The numbers in a pose for each joint: a rotation's x, y, z and w, then a translation's x, y, z.
export const JOINT_SIZE = 7;

export interface Leg {
  hip: number;
  knee: number;
  ankle: number;
  toe: number; // -1 if the rig has none
  // In the ankle's space.
  heel: Point;
  ball: Point;
  soleNormal: Point;
}

// A vertex is drawn at the weighted sum of `pose[joints[bone]] * inverseBinds[bone] * position`.
export interface Skin {
  positions: ArrayLike<number>; // 3 a vertex
  normals?: ArrayLike<number>; // 3 a vertex; worked out from the faces if absent
  shades?: ArrayLike<number>; // 1 a vertex, from 0 to 1, which darkens the figure's colour
  bones: ArrayLike<number>; // 4 a vertex
  weights: ArrayLike<number>; // 4 a vertex
  indices: ArrayLike<number>; // 3 a triangle
  joints: ArrayLike<number>; // 1 a bone
  inverseBinds: ArrayLike<number>; // 16 a bone, column by column
}

// A capsule between two points, each in a joint's space.
export interface Hitbox {
  joints: [number, number];
  offsets: [Point, Point];
  radius: number;
}

// A kind of character. Pass the same object on every frame: its geometry is built once.
export interface Rig {
  names: string[];
  parents: number[]; // -1 for a root
  pelvis: number;
  legs: Leg[];
  radius: number;
  height: number;
  hitboxes: Hitbox[];
  rest: ArrayLike<number>; // a standing pose, which solid limbs are fitted to
  skin?: Skin; // solid limbs are drawn if there is none
}

// One character on one frame.
export interface Figure {
  key: string; // the same from frame to frame
  rig: Rig | null; // null for a root with no body, which is drawn as a marker
  position: Point; // of the capsule's bottom
  yaw: number;
  pose: ArrayLike<number>; // relative to `position` and `yaw`
  colour: string;
  ghost?: boolean;
  capsule?: boolean;
  label?: string;
}

export interface Trail {
  points: ArrayLike<number>; // 3 a point, oldest first; a NaN breaks the line
  colour: string;
  width?: number;
}

// One plant of a heel or a ball.
export interface Footprint {
  from: Point;
  to: Point; // where it had slid to
  normal: Point;
  yaw: number;
  heel: boolean;
  slideCm: number;
}

// All within `radius` of a segment.
export interface Rod {
  from: Point;
  to: Point;
  radius: number;
  colour: string;
  opacity: number; // where it faces the eye; its rim is solid
  throughBodies?: boolean;
}

// Where a platform's own origin is, and how far it is turned about +Y.
export interface Placement {
  position: Point;
  yaw: number;
}

// Nine numbers a triangle.
export interface LevelShape {
  fixed: ArrayLike<number>;
  platforms: ArrayLike<number>[]; // each in its own space
}

export interface Picture {
  figures: Figure[];
  platforms?: Placement[]; // in the order of the level's
  trails?: Trail[];
  footprints?: Footprint[];
  rods?: Rod[];
  target: Point; // the ground under what the camera looks at
}
