// The manifest that src/report/manifest.cpp writes. Times are seconds on a run's axis, lengths are
// metres unless named otherwise, and every sheet but a level or a mesh is in order of its column `at`.
import type { Point, Rig } from "../scene/types";

// A sheet's offset and size in the pack.
export type Place = [number, number] | null;

export interface Manifest {
  rigs: (Omit<Rig, "skin"> & { mesh: Place })[];
  runs: Run[];
}

export interface Run {
  name: string;
  from: number;
  to: number;
  tickRate: number;
  firstTick: number | null;

  firstClock: number;
  poseRate: number;
  origin: [number, number, number];
  level: Place; // x, y, z of each corner, from the origin
  platforms: Platform[];
  peers: Peer[]; // the authority first
  characters: string[];
  tracks: Track[];
  hits: Hit[]; // in order of time
  diagnosis: Diagnosis;
  notes: string[];
}

export interface Hit {
  at: number;
  attacker: number; // both among the run's characters
  victim: number;
  attack: string;
  hitbox: string;
  guarded: boolean;
  predicted: boolean;
  status: "predicted" | "confirmed" | "cancelled"; // the last word
  point: Point;
}

// Another character, at each tick on which a track's attacks were tested against it.
export interface Rewinds {
  character: number;
  // x, y, z, yaw, claimed; seen, the time that it was rewound to; present, the server's of it then.
  frames: Place;
  poses: Place;
}

export interface Platform {
  shape: Place; // as a level, in the platform's own space
  path: Place; // x, y, z, yaw
}

export interface Peer {
  name: string;
  down: Place; // bytes, lost, late, roundTrip (ms)
  up: Place; // bytes, lost, late, confirmed (ms)
}

export interface Track {
  peer: number;
  character: number;
  owned: boolean;
  rig: number | null;
  ticks: Place; // x, y, z, speed, rootSpeed, error (cm), state, blend, clip.N, stick, buttons
  // clock (the peer's own), x, y, z, yaw, cut, error (cm); world, the time of the platforms; and
  // ride.x, ride.y, ride.z, ride.yaw, how far one takes the character from `at` to that time.
  frames: Place;
  poses: Place; // for each frame, the numbers of a pose in local space, named from 0
  // until, cm, point, yaw, x, y, z, to.x, to.y, to.z, normal.x, normal.z; and platform, counted
  // from 1, in whose space they then are.
  plants: Place;
  corrections: Place; // cm, expected, met (1 by a hit, 2 by a contact)
  waits: Place;
  events: Place; // name, among words.events
  attacks: Place; // x, y, z, to.x, to.y, to.z, radius (0 for a ray); a row for each active one
  rewinds: Rewinds[];
  ledgers: Ledger[];
  words: Partial<Record<string, string[]>>;
  figures: Record<
    "corrections" | "maxCorrection" | "maxError" | "meanSlide" | "maxSlide",
    number | null
  >;
}

export interface Ledger {
  blocks: { from: number; sheet: Place }[];
  perFrame: boolean;
  inherits: boolean;
  marked: boolean;
}

// As `surefoot diagnose --json` prints it.
export interface Diagnosis {
  stage: string;
  explanation: string;
  defects: number;
  expected: number;
  notes: string[];
  incidents: Incident[];
  slides: Slide[];
}

export interface Incident {
  at: number | null;
  stage: string;
  expected: boolean;
  tick: number | null;
  last_tick: number | null;
  count: number;
  character: string | number | null;
  peers: string[];
  culprit: string | null;
  field: string | null;
  values: { peer: string; value: string }[];
  before: { tick: number | null; peer: string; text: string }[];
  followed: string[];
  not_ruled_out: string[];
  next: string[];
  explanation: string;
}

export interface Slide {
  peer: string;
  character: string | number | null;
  total_cm: number;
  by_cause_cm: Record<string, number>;
  explanation: string;
}
