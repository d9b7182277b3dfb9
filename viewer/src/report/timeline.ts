// A ruler and each run's lanes, under one cursor.
import { element } from "../ui/dom";
import { palette } from "../ui/palette";
import { Brush } from "./brush";
import { clockText } from "./format";
import { type Lane, lanesOf } from "./lanes";
import { scrubWithPointer } from "./scrub";
import type { Part, Session } from "./session";

// In CSS pixels.
const RULER_HEIGHT = 20;
const LANE_HEIGHT = { alone: 18, paired: 13 };
const LANE_GAP = 2;
const RUN_GAP = 7;
const LEAST_MARK_SPACING = 70;

const MARK_SECONDS = [0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600];

interface PlacedLane {
  lane: Lane;
  top: number;
  height: number;
}

function placed(made: HTMLElement, top: number, height: number): HTMLElement {
  Object.assign(made.style, { top: `${top}px`, height: `${height}px`, lineHeight: `${height}px` });
  return made;
}

export class Timeline implements Part {
  readonly root: HTMLElement;
  private readonly names = element("div", "lane-names");
  private readonly canvas = element("canvas");
  private readonly cursor = element("i", "cursor");
  private readonly tracks = element("div", "lanes", this.canvas, this.cursor);
  private lanes: PlacedLane[] = [];
  private painted?: Session["range"];

  constructor(private readonly session: Session) {
    this.root = element("div", "timeline", this.names, this.tracks);
    scrubWithPointer(this.tracks, session);
    new ResizeObserver(() => this.paint()).observe(this.tracks);
  }

  rebuild(): void {
    const { outlooks } = this.session;
    const height = outlooks.length > 1 ? LANE_HEIGHT.paired : LANE_HEIGHT.alone;
    let top = RULER_HEIGHT;
    this.lanes = [];
    this.names.replaceChildren();

    for (const outlook of outlooks) {
      if (outlooks.length > 1) {
        this.names.append(placed(element("b", "", outlook.run.name), top, height));
      }
      for (const lane of lanesOf(outlook)) {
        const name = placed(element("span", "", lane.name), top, height);
        name.title = lane.hint;
        this.names.append(name);
        this.lanes.push({ lane, top, height });
        top += height + LANE_GAP;
      }
      top += RUN_GAP;
    }
    this.root.style.height = `${top}px`;
    this.painted = undefined;
  }

  draw(): void {
    const { range, time } = this.session;
    if (range !== this.painted) {
      this.paint();
    }
    this.cursor.hidden = time < range[0] || time > range[1];
    this.cursor.style.left = `${(100 * (time - range[0])) / (range[1] - range[0])}%`;
  }

  private paint(): void {
    const { range } = this.session;
    const width = this.tracks.clientWidth;
    const context = this.canvas.getContext("2d");
    if (!context || width === 0) {
      return;
    }

    this.painted = range;
    this.canvas.width = width * devicePixelRatio;
    this.canvas.height = this.tracks.clientHeight * devicePixelRatio;
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = "10px system-ui, sans-serif";
    context.textBaseline = "middle";

    this.paintRuler(new Brush(context, range, { top: 0, width, height: RULER_HEIGHT }), width);
    for (const { lane, top, height } of this.lanes) {
      const brush = new Brush(context, range, { top, width, height });
      brush.bar(...range, palette.lane);
      lane.paint(brush);
    }
  }

  private paintRuler(brush: Brush, width: number): void {
    const [from, to] = this.session.range;
    const least = ((to - from) * LEAST_MARK_SPACING) / width;
    const step = MARK_SECONDS.find((seconds) => seconds >= least) ?? least;
    for (let mark = Math.ceil(from / step); mark * step <= to; ++mark) {
      const time = mark * step;
      brush.bar(time, time, palette.line, 0.25);
      brush.text(clockText(time, step < 1 ? 2 : 0), time, time + step, palette.muted);
    }
  }
}
