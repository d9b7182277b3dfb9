// What a peer's screen showed at the cursor.
import { hitboxesOf } from "../scene/rods";
import type { Figure, Footprint, Picture, Placement, Point, Rod, Trail } from "../scene/types";
import { palette, playerColour } from "../ui/palette";
import { attackRods, rewindsAt, sparks } from "./combat";
import type { Run } from "./data";
import { characterText } from "./format";
import type { Moment, Motion } from "./motion";
import type { Actor, Outlook } from "./outlook";
import type { Layer } from "./session";
import type { Sheet } from "./sheet";

const TRAIL_SECONDS = 4;
const FOOTPRINT_SECONDS = 10;
// The camera's height is a mean over this long, so that it glides over stairs and jumps.
const GLIDE_SECONDS = 0.3;

function figureOf({ track, motion }: Actor, moment: Moment, colour: string): Figure {
  const key = `${track.peer === 0 ? "server" : "client"} ${track.character}`;
  return motion.figure(moment, key, colour);
}

function placementOf(platform: Motion, time: number): Placement {
  const moment = platform.nearest(time) ?? { row: 0, share: 0 };
  return { position: platform.position(moment), yaw: platform.yaw(moment) };
}

function turned([x, y, z]: Point, yaw: number): Point {
  const [sine, cosine] = [Math.sin(yaw), Math.cos(yaw)];
  return [cosine * x + sine * z, y, cosine * z - sine * x];
}

function sum(a: Point, b: Point): Point {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

// Takes a figure as far as a platform has taken the one that it is compared with.
function alongWith(figure: Figure, { motion }: Actor, moment: Moment): Figure {
  const ride = (name: string) => motion.value(`ride.${name}`, moment) || 0;
  const position = sum(figure.position, [ride("x"), ride("y"), ride("z")]);
  return { ...figure, position, yaw: figure.yaw + ride("yaw") };
}

function footprintsOf(plants: Sheet, time: number, run: Run, platforms: Placement[]): Footprint[] {
  const [x0, y0, z0] = run.origin;
  const fixed: Placement = { position: [-x0, -y0, -z0], yaw: 0 };
  const footprints: Footprint[] = [];
  const [first, end] = plants.rowsBetween(time - FOOTPRINT_SECONDS, time);
  for (let row = first; row < end; ++row) {
    const value = (name: string) => plants.value(name, row);
    const { position, yaw } = platforms[value("platform") - 1] ?? fixed;
    const point = (prefix: string) =>
      sum(position, turned([value(`${prefix}x`), value(`${prefix}y`), value(`${prefix}z`)], yaw));
    const [x, z] = [value("normal.x") || 0, value("normal.z") || 0];
    footprints.push({
      from: point(""),
      to: point("to."),
      normal: turned([x, Math.sqrt(Math.max(1 - x * x - z * z, 0)), z], yaw),
      yaw: value("yaw") + yaw,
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
  const rods: Rod[] = layers.attacks ? sparks(run, time) : [];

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
    const figure = figureOf(actor, moment, colour);
    figures.push({ ...figure, label, capsule: chosen && layers.capsule });
    if (layers.hitboxes) {
      rods.push(...hitboxesOf(figure, palette.hitbox));
    }
    if (layers.attacks) {
      rods.push(...attackRods(actor.attacks, actor.motion.value("at", moment), run));
    }
    if (chosen && layers.trail) {
      trails.push({ points: actor.motion.trail(moment, TRAIL_SECONDS), colour: "#e8650a" });
    }
  }

  const onServer = layers.ghost ? ghost?.motion.atTime(time) : null;
  if (ghost && onServer) {
    const unmoved = figureOf(ghost, onServer, palette.server);
    const figure = subject && now ? alongWith(unmoved, subject, now) : unmoved;
    figures.push({ ...figure, key: "ghost", ghost: true, capsule: layers.capsule });
    if (layers.trail) {
      const points = ghost.motion.trail(onServer, TRAIL_SECONDS);
      trails.unshift({ points, colour: "#1596e6", width: 0.04 });
    }
  }

  if (layers.rewinds) {
    const rewinds = rewindsAt(outlook, time);
    figures.push(...rewinds.figures);
    rods.push(...rewinds.rods);
  }

  const worldTime = subject && now ? subject.motion.value("world", now) : time;
  const platforms = outlook.platforms.map((platform) => placementOf(platform, worldTime));

  const followed = subject?.motion.frames.rows ? subject : ghost;
  return {
    figures,
    platforms,
    trails,
    rods,
    footprints:
      subject && layers.footprints ? footprintsOf(subject.plants, time, run, platforms) : [],
    target: followed ? targetOf(followed, time) : [0, 0, 0],
  };
}
