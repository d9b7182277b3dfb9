// The lanes of the timeline for one run.
import { palette } from "../ui/palette";
import type { Brush } from "./brush";
import { HIT_COLOURS } from "./combat";
import type { Track } from "./data";
import type { Outlook } from "./outlook";
import type { Sheet } from "./sheet";

export interface Lane {
  name: string;
  hint: string;
  paint(brush: Brush): void;
}

const BAND_COLOURS = [
  "#3d4a5c",
  "#2f5f86",
  "#7d5a9e",
  "#2c7a70",
  "#9a6a34",
  "#8f4a62",
  "#5d7a38",
  "#4c56a3",
];
// A correction of this many centimetres fills its lane.
const TALL_CORRECTION = 30;

function bandColour(index: number): string {
  return BAND_COLOURS[index % BAND_COLOURS.length];
}

// By name where there is one, since two engines' logs may number their states differently.
function stateLane(name: string, ticks: Sheet, track: Track | undefined, order: string[]): Lane {
  const words = track?.words["machine.state"];
  const paint = (brush: Brush) => {
    const state = (row: number) => ticks.value("state", row);
    brush.stretches(ticks, state, (value, from, to) => {
      brush.bar(
        from,
        to,
        bandColour(words ? order.indexOf(words[value]) : Math.abs(Math.round(value))),
      );
    });
    brush.sample(ticks, (row, from, to) => {
      if (ticks.value("blend", row) > 0) {
        brush.bar(from, to, "#ffffff38", 1 - ticks.value("blend", row));
      }
    });
    brush.stretches(ticks, state, (value, from, to) => {
      brush.text(words?.[value] ?? String(value), from, to, palette.text);
    });
  };
  return { name, hint: "The state. A light wedge is a transition as it fades.", paint };
}

function clipLane(ticks: Sheet, track: Track | undefined): Lane {
  const columns = ticks.names.filter((name) => name.startsWith("clip."));
  const heaviest = (row: number) => {
    const weights = columns.map((column) => ticks.value(column, row));
    return weights.indexOf(Math.max(...weights));
  };

  const paint = (brush: Brush) => {
    brush.sample(ticks, (row, from, to) => {
      let top = 0;
      columns.forEach((column, index) => {
        const weight = ticks.value(column, row);
        if (weight > 0) {
          brush.bar(from, to, bandColour(index), top, Math.min(top + weight, 1));
          top += weight;
        }
      });
    });
    brush.stretches(ticks, heaviest, (index, from, to) => {
      const clip = Number(columns[index]?.split(".")[1]);
      brush.text(track?.words.clips?.[clip] ?? "", from, to, palette.text);
    });
  };
  return { name: "clips", hint: "The weights of the clips in the blend", paint };
}

function eventLane(events: Sheet, track: Track | undefined): Lane {
  const paint = (brush: Brush) => {
    const [first, end] = brush.rows(events);
    let names: string[] = [];
    for (let row = first; row < end; ++row) {
      const [at, next = Number.MAX_VALUE] = [events.at[row], events.at[row + 1]];
      names.push(track?.words.events?.[events.value("name", row)] ?? "");
      if (next > at) {
        brush.bar(at, at, palette.text);
        brush.text(names.join(" + "), at, next, palette.muted);
        names = [];
      }
    }
  };
  return { name: "events", hint: "Clip events. Zoom in to see all of their names.", paint };
}

function inputLane(ticks: Sheet, track: Track | undefined): Lane {
  const paint = (brush: Brush) => {
    brush.sample(ticks, (row, from, to) => {
      brush.bar(from, to, "#2f3c4f", 1 - ticks.value("stick", row));
    });

    // Each name has room up to the next press.
    const presses: [number, number, number][] = [];
    brush.stretches(
      ticks,
      (row) => ticks.value("buttons", row) || Number.NaN,
      (buttons, from, to) => presses.push([buttons, from, to]),
    );
    presses.forEach(([buttons, from, to], index) => {
      const names = track?.words.buttons?.filter((_, bit) => buttons & (1 << bit)) ?? [];
      brush.bar(from, to, "#56688a");
      brush.bar(from, from, palette.text);
      brush.text(
        names.join(" + "),
        from,
        presses[index + 1]?.[1] ?? Number.MAX_VALUE,
        palette.text,
      );
    });
  };
  return { name: "input", hint: "How far the stick is pushed, and the buttons", paint };
}

function packetLane({ run, down, up, waits }: Outlook): Lane {
  const tick = 1 / run.tickRate;
  const mark = (brush: Brush, sheet: Sheet, column: string, colour: string, top: number) => {
    const [first, end] = brush.rows(sheet);
    for (let row = first; row < end; ++row) {
      if (sheet.value(column, row) > 0) {
        brush.bar(sheet.at[row], sheet.at[row] + tick, colour, top, top + 0.45);
      }
    }
  };

  const paint = (brush: Brush) => {
    mark(brush, waits, "at", palette.root, 0.55);
    mark(brush, down, "late", palette.warning, 0);
    mark(brush, up, "late", palette.warning, 0.55);
    mark(brush, down, "lost", palette.bad, 0);
    mark(brush, up, "lost", palette.bad, 0.55);
  };
  return { name: "packets ↓ ↑", hint: "From the server above, and to it below", paint };
}

function correctionLane({ corrections }: Outlook): Lane {
  const paint = (brush: Brush) => {
    const [first, end] = brush.rows(corrections);
    for (let row = first; row < end; ++row) {
      const size = Math.min(Math.sqrt(corrections.value("cm", row) / TALL_CORRECTION), 1);
      const expected = [palette.warning, palette.root, palette.server][
        corrections.value("met", row) || 0
      ];
      const colour = corrections.value("expected", row) ? expected : palette.client;
      // Wider than the cursor, which stops on it.
      brush.bar(corrections.at[row], corrections.at[row], colour, 0.75 * (1 - size), 1, 3);
    }
  };
  return {
    name: "corrections",
    hint: "Taller is larger. Violet is by a hit, blue by a contact, yellow by another cause on record.",
    paint,
  };
}

function hitLane({ run, character }: Outlook): Lane {
  const paint = (brush: Brush) => {
    for (const { at, attacker, victim, status, predicted } of run.hits) {
      if (attacker === character) {
        brush.bar(at, at, predicted ? HIT_COLOURS[status] : palette.text, 0, 0.55, 4);
      } else if (victim === character && status === "confirmed") {
        brush.bar(at, at, palette.root, 0.6, 1, 4);
      }
    }
  };
  const hint =
    "Dealt, above: green was confirmed, red cancelled, yellow unanswered, white not predicted. Taken, below.";
  return { name: "hits", hint, paint };
}

function incidentLane({ run, character }: Outlook): Lane {
  const paint = (brush: Brush) => {
    for (const incident of [...run.diagnosis.incidents].reverse()) {
      const own = String(incident.character ?? "") === run.characters[character];
      if (incident.at !== null) {
        brush.diamond(
          incident.at,
          incident.expected ? palette.warning : palette.bad,
          own ? 0.95 : 0.5,
        );
      }
    }
  };
  return { name: "incidents", hint: "Red is a defect. Small ones are other characters'.", paint };
}

// Leaves out those that the run has no data for.
export function lanesOf(outlook: Outlook): Lane[] {
  const { run, peer, ticks, serverTicks, track, serverTrack } = outlook;
  const has = (sheet: Sheet, prefix: string) => sheet.names.some((name) => name.startsWith(prefix));
  const states = [serverTrack, track].flatMap((each) => each?.words["machine.state"] ?? []);
  const [stepped, stepper] = track?.owned ? [ticks, track] : [serverTicks, serverTrack];

  const lanes = [
    has(serverTicks, "state") && stateLane(run.peers[0].name, serverTicks, serverTrack, states),
    has(ticks, "state") && stateLane(run.peers[peer].name, ticks, track, states),
    has(stepped, "clip.") && clipLane(stepped, stepper),
    outlook.events.rows > 0 && eventLane(outlook.events, stepper),
    has(stepped, "stick") && inputLane(stepped, stepper),
    outlook.down.rows > 0 && packetLane(outlook),
    run.hits.length > 0 && hitLane(outlook),
    Boolean(track?.corrections) && correctionLane(outlook),
    incidentLane(outlook),
  ];
  return lanes.filter((lane) => lane !== false);
}
