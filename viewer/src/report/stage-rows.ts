// Each stage's values at one tick, on the server and on the chosen peer.
import type { Ledger, Track } from "./data";
import { valueText } from "./format";
import type { Outlook } from "./outlook";
import type { Pack } from "./pack";
import { lastAtOrBefore, type Sheet, TIME_SLACK } from "./sheet";

// A row that is no tick counts if it is within this many seconds of the cursor.
const FRAME_REACH = 0.1;
// These tell nothing while they agree: dozens of fields of transitions, the move's copies of earlier
// stages' fields, and most of a packet.
const MINOR_FIELDS = [
  /^blend\.record\d/,
  /^move\.(stick_|look|buttons|state|entered|carry_|parameter|phase|record|clock|tick|exact_)/,
  /^codec\.(?![xyz]$|yaw$|state$|phase$)/,
];

export interface StageRow {
  stage: string;
  field: string;
  texts: [string, string]; // the server's and the peer's; empty for none
  differs: boolean;
}

interface Cell {
  value: number;
  word?: string;
  differs: boolean;
  idle: boolean; // zero in all of its block
}
type Cells = Map<string, Cell>;

interface Row {
  sheet: Sheet;
  row: number;
}

function wordFor({ words }: Track, name: string, value: number): string | undefined {
  if (/^blend\.clip\d/.test(name)) {
    return words.clips?.[value];
  }
  if (name === "input.buttons" && words.buttons && value > 0) {
    return words.buttons.filter((_, bit) => value & (1 << bit)).join(" + ") || undefined;
  }
  return (words[name] ?? (name === "codec.state" ? words["machine.state"] : undefined))?.[value];
}

async function rowOf(ledger: Ledger, time: number, reach: number, pack: Pack): Promise<Row> {
  const starts = ledger.blocks.map((block) => block.from);
  const block = ledger.blocks[Math.max(lastAtOrBefore(starts, time + TIME_SLACK), 0)];
  const sheet = await pack.sheet(block?.sheet);
  return { sheet, row: sheet.rowNear(time, ledger.perFrame ? FRAME_REACH : reach) };
}

function cellsOf(track: Track, ledger: Ledger, { sheet, row }: Row, base?: Cells): Cells {
  const cells: Cells = new Map(row >= 0 && ledger.inherits ? base : []);
  for (const name of sheet.names.filter((each) => /^\w+\./.test(each))) {
    const value = sheet.value(name, row);
    if (!Number.isNaN(value)) {
      // What inherits is stored only where it differs, or where the server has nothing.
      const differs = ledger.marked ? sheet.value(`differs:${name}`, row) === 1 : cells.has(name);
      const unused = ledger.inherits ? value === 0 : sheet.isAlways(name, 0);
      const idle = unused && !ledger.perFrame && !ledger.marked;
      cells.set(name, { value, word: wordFor(track, name, value), differs, idle });
    }
  }
  return cells;
}

// One for each of its ledgers.
function loadCells(
  track: Track | undefined,
  time: number,
  reach: number,
  pack: Pack,
  bases: Cells[] = [],
): Promise<Cells[]> {
  const load = async (owner: Track, ledger: Ledger, base?: Cells) =>
    cellsOf(owner, ledger, await rowOf(ledger, time, reach, pack), base);
  return Promise.all(
    track?.ledgers.map((ledger, index) => load(track, ledger, bases[index])) ?? [],
  );
}

// A place in a blend that holds no clip reads as clip 0 with no weight.
function isEmptyPlace(name: string, sides: Cells[]): boolean {
  const place = /^blend\.(?:clip|weight)(\d+)$/.exec(name)?.[1];
  return sides.every((cells) => !((cells.get("blend.clip_count")?.value ?? 0) > Number(place)));
}

function isWorthARow(name: string, sides: Cells[]): boolean {
  if (
    /^blend\.(clip|weight)\d+$/.test(name) &&
    sides.some((cells) => cells.has("blend.clip_count"))
  ) {
    return !isEmptyPlace(name, sides);
  }
  const used = sides.some((cells) => cells.get(name)?.idle === false);
  return (
    (used || /\.(v?[xyz]|state)$/.test(name)) && !MINOR_FIELDS.some((minor) => minor.test(name))
  );
}

// With `all`, also the fields that are minor or unused and the same on both.
export async function stageRows(
  outlook: Outlook,
  time: number,
  all: boolean,
  pack: Pack,
): Promise<StageRow[]> {
  const { run, track, serverTrack } = outlook;
  const tick = run.firstTick === null ? time : Math.round(time * run.tickRate) / run.tickRate;
  const reach = 0.25 / run.tickRate;
  const base = await loadCells(serverTrack, tick, reach, pack);
  const own = outlook.peer > 0 ? await loadCells(track, tick, reach, pack, base) : [];
  const sides = [base, own].map(
    (ledgers): Cells => new Map(ledgers.flatMap((cells) => [...cells])),
  );

  const rows: StageRow[] = [];
  for (const name of new Set(sides.flatMap((cells) => [...cells.keys()]))) {
    const [server, peer] = sides.map((cells) => cells.get(name));
    const differs = Boolean(peer?.differs);
    if (all || differs || isWorthARow(name, sides)) {
      const text = (cell?: Cell, other?: Cell) =>
        cell ? (cell.word ?? valueText(cell.value, differs ? other?.value : cell.value)) : "";
      const [stage, ...rest] = name.split(".");
      rows.push({
        stage,
        field: rest.join("."),
        texts: [text(server, peer), text(peer, server)],
        differs,
      });
    }
  }
  return rows;
}
