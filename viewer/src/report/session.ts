// What the user has chosen, and the commands that change it. The parts of the page only read it.
import type { Rig } from "../scene/types";
import type { Incident, Manifest, Run, Track } from "./data";
import { characterNames, loadOutlook, type Outlook, type Selection } from "./outlook";
import type { Pack } from "./pack";
import { TIME_SLACK } from "./sheet";

export const SPEEDS = [0.05, 0.1, 0.25, 0.5, 1, 2];
const SHORTEST_RANGE = 0.25;
// The timeline opens on this many seconds at most.
const FIRST_RANGE = 30;
// With nothing wrong it opens here, when the characters have got going.
const FIRST_TIME = 2;
// A smaller error leaves the ghost inside the body.
const VISIBLE_CM = 10;

export type Layer =
  "ghost" | "capsule" | "trail" | "footprints" | "hitboxes" | "attacks" | "rewinds";

// The client to watch an incident from: the one at fault, or else the owner, or else any.
function witnessOf({ peers, culprit }: Incident, run: Run, character: number): Track | undefined {
  const name = (track: Track) => run.peers[track.peer].name;
  const tracks = run.tracks.filter(
    (track) => track.peer > 0 && track.character === character && peers.includes(name(track)),
  );
  return (
    tracks.find((track) => name(track) === culprit) ??
    tracks.find((track) => track.owned) ??
    tracks[0]
  );
}

// A defect that repeats for over a second often begins too small to see. Its largest error shows it.
function plainestMoment({ run, ticks }: Outlook, defect: Incident): number | undefined {
  const errors = ticks.column("error");
  const largest = errors.reduce((most, cm) => Math.max(most, cm || 0), 0);
  const lasts = (defect.last_tick ?? 0) - (defect.tick ?? 0) > run.tickRate;
  return lasts && largest > VISIBLE_CM ? ticks.at[errors.indexOf(largest)] : undefined;
}

// The first after `time` in that direction, going round at the ends. `items` are in order of time.
function nextOf<Item extends { at: number }>(
  items: Item[],
  time: number,
  direction: 1 | -1,
): Item | undefined {
  const ordered = direction > 0 ? items : [...items].reverse();
  return ordered.find(({ at }) => (at - time) * direction > TIME_SLACK) ?? ordered[0];
}

export class Session {
  readonly from: number;
  readonly to: number;
  time = 0;
  playing = false;
  speed = 1;
  range: [number, number]; // of the timeline and the charts
  following = true;
  readonly layers: Record<Layer, boolean> = {
    ghost: true,
    capsule: false,
    trail: true,
    footprints: true,
    hitboxes: false,
    attacks: true,
    rewinds: true,
  };

  selection: Selection;
  incident?: Incident;
  // One for each pane. The array is replaced whenever another selection has loaded.
  outlooks: Outlook[] = [];
  activePane = 0;
  onChange = () => {};

  private readonly shownRuns: Run[];
  private loads = 0;

  constructor(
    readonly manifest: Manifest,
    private readonly rigs: Rig[],
    readonly pack: Pack,
  ) {
    const { runs } = manifest;
    this.shownRuns = runs.slice(0, 2);
    this.from = Math.min(...runs.map((run) => run.from));
    this.to = Math.max(...runs.map((run) => run.to));
    this.range = [this.from, Math.min(this.to, this.from + FIRST_RANGE)];
    const owned = runs[0].tracks.find((track) => track.owned);
    this.selection = { character: characterNames(runs[0])[owned?.character ?? 0], peer: null };
  }

  get active(): Outlook {
    return this.outlooks[this.activePane];
  }

  // Opens on the first defect that is within the report.
  async start(): Promise<void> {
    for (const [pane, run] of this.shownRuns.entries()) {
      const defect = run.diagnosis.incidents.find((each) => !each.expected && this.canShow(each));
      if (defect) {
        await this.showIncident(pane, defect);
        this.seek(plainestMoment(this.active, defect) ?? this.time);
        return;
      }
    }
    this.seek(Math.min(this.from + FIRST_TIME, (this.from + this.to) / 2));
    return this.select({});
  }

  change(values: Partial<Pick<Session, "speed" | "following" | "activePane">>): void {
    Object.assign(this, values);
    this.onChange();
  }

  toggleLayer(layer: Layer): void {
    this.layers[layer] = !this.layers[layer];
    this.onChange();
  }

  async select(choice: Partial<Selection>): Promise<void> {
    this.selection = { ...this.selection, ...choice };
    const load = ++this.loads;
    const outlooks = await Promise.all(
      this.shownRuns.map((run) => loadOutlook(run, this.selection, this.rigs, this.pack)),
    );
    if (load === this.loads) {
      this.outlooks = outlooks;
      this.onChange();
    }
  }

  showRun(pane: number, run: Run): Promise<void> {
    this.shownRuns[pane] = run;
    return this.select({});
  }

  // The range goes along if the cursor leaves it.
  seek(time: number): void {
    this.time = Math.min(Math.max(time, this.from), this.to);
    const [from, to] = this.range;
    if (this.time < from || this.time > to) {
      this.setRange(this.time - (to - from) * (this.playing ? 0.05 : 0.5), to - from);
    }
    this.onChange();
  }

  // Pauses on the tick that is `ticks` from the nearest to `time`.
  stop(time: number, ticks = 0): void {
    const { tickRate } = this.active.run;
    this.playing = false;
    this.seek((Math.round(time * tickRate) + ticks) / tickRate);
  }

  togglePlay(): void {
    if (this.playing) {
      this.stop(this.time);
    } else {
      this.playing = true;
      this.seek(this.time >= this.to ? this.from : this.time);
    }
  }

  advance(seconds: number): void {
    this.seek(this.time + seconds * this.speed);
    this.playing = this.time < this.to;
  }

  changeSpeed(steps: number): void {
    this.change({ speed: SPEEDS[SPEEDS.indexOf(this.speed) + steps] ?? this.speed });
  }

  setRange(from: number, length: number): void {
    const held = Math.min(Math.max(length, SHORTEST_RANGE), this.to - this.from);
    const start = Math.min(Math.max(from, this.from), this.to - held);
    this.range = [start, start + held];
    this.onChange();
  }

  zoom(factor: number, about = this.time): void {
    const [from, to] = this.range;
    const length = Math.max((to - from) * factor, SHORTEST_RANGE);
    this.setRange(about - ((about - from) / (to - from)) * length, length);
  }

  canShow({ at }: Incident): boolean {
    return at !== null && at >= this.from - TIME_SLACK && at <= this.to + TIME_SLACK;
  }

  showIncident(pane: number, incident: Incident): Promise<void> {
    const run = this.shownRuns[pane];
    const character = run.characters.indexOf(String(incident.character ?? ""));
    const track = witnessOf(incident, run, character);

    this.incident = incident;
    this.activePane = pane;
    this.playing = false;
    this.seek(incident.at ?? this.time);
    return this.select({
      character: characterNames(run)[character] ?? this.selection.character,
      peer: !track || track.owned ? null : run.peers[track.peer].name,
    });
  }

  // The next or the previous in any pane, going round at the ends. Several may share a tick.
  jump(direction: 1 | -1): void {
    const all = this.listIncidents();
    if (direction < 0) {
      all.reverse();
    }
    const ahead = (at: number) => (at - this.time) * direction;
    const here = all.findIndex(
      ({ incident, at }) => incident === this.incident && Math.abs(ahead(at)) < TIME_SLACK,
    );
    const next =
      (here >= 0 ? all[here + 1] : all.find(({ at }) => ahead(at) > TIME_SLACK)) ?? all[0];
    if (next) {
      void this.showIncident(next.pane, next.incident);
    }
  }

  // Among the chosen character's attacks, or anybody's if it landed none.
  jumpToHit(direction: 1 | -1): void {
    const { run, character } = this.active;
    const own = run.hits.filter(({ attacker }) => attacker === character);
    const hit = nextOf(own.length > 0 ? own : run.hits, this.time, direction);
    if (hit) {
      this.stop(hit.at);
      void this.select({ character: characterNames(run)[hit.attacker] });
    }
  }

  jumpToCorrection(direction: 1 | -1): void {
    const times = Array.from(this.active.corrections.at, (at) => ({ at }));
    this.stop(nextOf(times, this.time, direction)?.at ?? this.time);
  }

  listIncidents(): { pane: number; incident: Incident; at: number }[] {
    return this.shownRuns
      .flatMap((run, pane) =>
        run.diagnosis.incidents
          .filter((incident) => this.canShow(incident))
          .map((incident) => ({ pane, incident, at: incident.at ?? 0 })),
      )
      .sort((a, b) => a.at - b.at);
  }
}

// A part of the page.
export interface Part {
  readonly root: HTMLElement;
  // Called when the outlooks or the active pane have changed, before `draw`.
  rebuild?(): void;
  draw?(): void;
}
