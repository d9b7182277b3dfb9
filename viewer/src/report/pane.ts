// One run: its verdict, and its 3D view with the subject's figures.
import { type Orbit, steerWithPointer } from "../scene/camera";
import { Stage } from "../scene/stage";
import type { Point } from "../scene/types";
import { button, type Child, element, select, swatch } from "../ui/dom";
import { palette, SLIDE_SCALE } from "../ui/palette";
import { captionsAt } from "./combat";
import type { Run } from "./data";
import { stageChip } from "./diagnosis";
import { centimetres, characterText, momentText } from "./format";
import { loadLevel } from "./level";
import type { Outlook } from "./outlook";
import { pictureOf } from "./picture";
import type { Part, Session } from "./session";

function figuresOf({ track }: Outlook): HTMLElement[] {
  const figures = track?.figures;
  const corrections = figures?.corrections === 1 ? "correction" : "corrections";
  const tile = (name: string, value: number | null | undefined, text = centimetres) =>
    typeof value === "number"
      ? [element("div", "", element("b", "", text(value)), element("span", "", name))]
      : [];
  return [
    ...tile(corrections, figures?.corrections, String),
    ...tile("worst error", figures?.maxError),
    ...tile("mean slide", figures?.meanSlide),
    ...tile("worst slide", figures?.maxSlide),
  ];
}

function legendOf({ run, peer, character, ghost, subject }: Outlook): Child[] {
  const entry = (colour: string, text: string) => element("span", "", swatch(colour), text);
  const [least, , most] = SLIDE_SCALE;
  const ramp = swatch(`linear-gradient(90deg, ${SLIDE_SCALE.map(({ colour }) => colour)})`);
  ramp.classList.add("ramp");

  const name = `${characterText(run.characters[character] ?? "")} on ${run.peers[peer].name}`;
  return [
    entry(palette.client, subject?.motion.frames.rows ? name : `no frames of ${name}`),
    ghost && entry(palette.server, `${run.peers[0].name} (no IK)`),
    Boolean(subject?.plants.rows) &&
      element("span", "", `slide ${least.cm}`, ramp, `${most.cm} cm`),
  ];
}

export class Pane implements Part {
  readonly root: HTMLElement;
  private readonly verdict = element("header", "verdict");
  private readonly overlay = element("div", "overlay");
  private readonly captions = element("div", "captions");
  private readonly stage: Stage;
  private run?: Run;
  private target: Point = [0, 0, 0];
  private drawn = "";

  constructor(
    private readonly session: Session,
    private readonly index: number,
    private readonly orbit: Orbit,
  ) {
    const host = element("div", "", this.overlay);
    this.root = element("section", "pane", this.verdict, host);
    this.root.addEventListener("pointerdown", () => session.change({ activePane: index }));
    this.stage = new Stage(host, orbit);
    steerWithPointer(this.stage.canvas, orbit, () => session.onChange());
    this.stage.canvas.addEventListener("dblclick", () => {
      orbit.pan.set(0, 0, 0);
      session.change({ following: true });
    });
  }

  rebuild(): void {
    const outlook = this.session.outlooks[this.index];
    this.drawn = "";
    this.root.classList.toggle("active", this.index === this.session.activePane);
    this.overlay.replaceChildren(
      element("div", "figures", ...figuresOf(outlook)),
      this.captions,
      element("div", "legend", ...legendOf(outlook)),
    );

    if (outlook.run !== this.run) {
      this.run = outlook.run;
      this.showVerdict(outlook.run);
      void this.showLevel(outlook.run);
    }
  }

  draw(): void {
    const { time, layers, following, outlooks } = this.session;
    // Zooming the timeline, say, need not cost a frame of 3D.
    const wanted = JSON.stringify([time, layers, following, this.orbit]);
    if (wanted !== this.drawn) {
      this.drawn = wanted;
      const picture = pictureOf(outlooks[this.index], time, layers);
      this.target = following ? picture.target : this.target;
      this.stage.draw({ ...picture, target: this.target });
      this.captions.replaceChildren(
        ...captionsAt(outlooks[this.index], time, layers).map(([colour, text]) =>
          element("span", "", swatch(colour), text),
        ),
      );
    }
  }

  private async showLevel(run: Run): Promise<void> {
    const shape = await loadLevel(run, this.session.pack);
    if (run === this.run) {
      this.stage.setLevel(shape);
      this.drawn = "";
      this.session.onChange();
    }
  }

  private nameOf(run: Run): HTMLElement {
    const { runs } = this.session.manifest;
    if (runs.length <= 2) {
      return element("h2", "", run.name);
    }
    const choices = runs.map(({ name }, index) => ({ value: String(index), text: name }));
    const picker = select("Run", choices, (index) =>
      this.session.showRun(this.index, runs[+index]),
    );
    picker.value = String(runs.indexOf(run));
    return picker;
  }

  private showVerdict(run: Run): void {
    const { stage, explanation, defects, incidents, notes } = run.diagnosis;
    const first = defects > 0 ? incidents[0] : undefined;
    const show = () => first && this.session.showIncident(this.index, first);
    const link =
      first &&
      first.at !== null &&
      (this.session.canShow(first)
        ? button(`Go to ${momentText(run, first.at)}`, "Go to the first defect", show)
        : element("span", "muted", `at ${first.at.toFixed(1)} s, outside this report`));

    const followed = first?.followed.length ? `What followed: ${first.followed.join("; ")}.` : "";
    const aside = first ? followed : (notes[0] ?? "");
    this.verdict.replaceChildren(
      element("div", "headline", this.nameOf(run), stageChip(stage), link),
      element("p", "", explanation, element("span", "muted", ` ${aside}`)),
    );
  }
}
