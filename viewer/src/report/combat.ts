// What the 3D view shows of attacks, rewinds and hits at the cursor.
import { hitboxesOf } from "../scene/rods";
import type { Figure, Point, Rod } from "../scene/types";
import { palette } from "../ui/palette";
import type { Hit, Run } from "./data";
import { characterText } from "./format";
import type { Outlook, Rewound } from "./outlook";
import type { Layer } from "./session";
import type { Sheet } from "./sheet";

const RAY_RADIUS = 0.012;
const SPARK_RADIUS = 0.045;
// For this long after a hit, its point is marked and it is described.
const SPARK_SECONDS = 0.15;

export const HIT_COLOURS: Record<Hit["status"], string> = {
  confirmed: palette.good,
  cancelled: palette.bad,
  predicted: palette.warning,
};

function local([x, y, z]: Point, { origin }: Run): Point {
  return [x - origin[0], y - origin[1], z - origin[2]];
}

// Those of the tick nearest to `time`.
export function attackRods(attacks: Sheet, time: number, run: Run): Rod[] {
  const tick = Math.round(time * run.tickRate) / run.tickRate;
  const [first, end] = attacks.rowsBetween(tick, tick);
  return Array.from({ length: end - first }, (_, index) => {
    const value = (name: string) => attacks.value(name, first + index);
    const point = (prefix: string) =>
      local([value(`${prefix}x`), value(`${prefix}y`), value(`${prefix}z`)], run);
    const radius = value("radius") || RAY_RADIUS;
    return { from: point(""), to: point("to."), radius, colour: palette.attack, opacity: 0.55 };
  });
}

function recentHits({ hits }: Run, time: number): Hit[] {
  return hits.filter(({ at }) => at - time < 1e-3 && time - at < SPARK_SECONDS);
}

export function sparks(run: Run, time: number): Rod[] {
  return recentHits(run, time).map(({ point, status }) => {
    const at = local(point, run);
    const colour = HIT_COLOURS[status];
    return { from: at, to: at, radius: SPARK_RADIUS, colour, opacity: 1, throughBodies: true };
  });
}

function testsAt({ run, rewinds }: Outlook, time: number): (Rewound & { row: number })[] {
  return rewinds
    .map((each) => ({ ...each, row: each.motion.frames.rowNear(time, 0.5 / run.tickRate) }))
    .filter(({ row }) => row >= 0);
}

// Each character that the subject's attack was tested against: as rewound, and as it was by then.
export function rewindsAt(outlook: Outlook, time: number): { figures: Figure[]; rods: Rod[] } {
  const figures: Figure[] = [];
  const rods: Rod[] = [];
  for (const { character, motion, present, row } of testsAt(outlook, time)) {
    const tested = motion.figure({ row, share: 0 }, `rewound ${character}`, palette.rewound);
    figures.push({ ...tested, ghost: true });
    rods.push(...hitboxesOf(tested, palette.rewound));

    const now = present?.atTime(motion.frames.value("present", row));
    if (present && now) {
      figures.push({ ...present.figure(now, `present ${character}`, palette.server), ghost: true });
    }
  }
  return { figures, rods };
}

function hitText(hit: Hit, { characters }: Run): string {
  const victim = characterText(characters[hit.victim]);
  const fate = {
    confirmed: hit.predicted
      ? "predicted and confirmed"
      : "confirmed, with no prediction on record",
    cancelled: "predicted, then cancelled",
    predicted: "predicted, with no answer on record",
  }[hit.status];
  const where = hit.guarded ? "guard" : hit.hitbox;
  return `${hit.attack} by ${characterText(characters[hit.attacker])} on the ${where} of ${victim}: ${fate}`;
}

// A colour and a line for each of the subject's hits and rewinds at the cursor.
export function captionsAt(
  outlook: Outlook,
  time: number,
  layers: Record<Layer, boolean>,
): [string, string][] {
  const { run, character } = outlook;
  const hits = (layers.attacks ? recentHits(run, time) : []).filter(
    ({ attacker, victim }) => attacker === character || victim === character,
  );
  const tests = layers.rewinds ? testsAt(outlook, time) : [];
  const rewinds = tests.map(({ character: other, motion: { frames }, row }) => {
    const ms = 1000 * (frames.value("present", row) - frames.value("seen", row));
    const how = frames.value("claimed", row) ? "as claimed" : "not as claimed";
    return `${characterText(run.characters[other])} rewound by ${ms.toFixed(0)} ms, ${how}`;
  });
  return [
    ...hits.map((hit): [string, string] => [HIT_COLOURS[hit.status], hitText(hit, run)]),
    ...rewinds.map((text): [string, string] => [palette.rewound, text]),
  ];
}
