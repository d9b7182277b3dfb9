import { button, element, setPressed } from "../ui/dom";
import { momentText } from "./format";
import type { Outlook } from "./outlook";
import type { Part, Session } from "./session";
import { TIME_SLACK } from "./sheet";
import { type StageRow, stageRows } from "./stage-rows";

// In the order that data flows.
const STAGES = ["input", "machine", "blend", "root", "move", "codec", "interp", "pose", "ik"];

function fieldText({ field }: StageRow, { serverTrack }: Outlook): string {
  const parameter = /^parameter(\d)$/.exec(field)?.[1];
  const name = parameter && serverTrack?.words.parameters?.[+parameter];
  return name ? `${field} (${name})` : field;
}

export class StageTable implements Part {
  readonly root: HTMLElement;
  private readonly title = element("h3");
  private readonly strip = element("div", "strip");
  private readonly table = element("table");
  private readonly allButton = button("All fields", "Also show unused and minor fields", () => {
    this.all = !this.all;
    this.rebuild();
    this.session.onChange();
  });
  private all = false;
  private shownTime = Number.NaN;
  private busy = false;

  constructor(private readonly session: Session) {
    const head = element("div", "headline", this.title, this.allButton);
    this.root = element("div", "stages", head, this.strip, element("div", "rows", this.table));
  }

  rebuild(): void {
    this.shownTime = Number.NaN;
    setPressed(this.allButton, this.all);
  }

  draw(): void {
    const { active, time, pack } = this.session;
    if (this.busy || time === this.shownTime) {
      return;
    }

    this.busy = true;
    this.shownTime = time;
    void stageRows(active, time, this.all, pack).then((rows) => {
      this.busy = false;
      this.show(active, time, rows);
      // The cursor may have moved on meanwhile.
      this.draw();
    });
  }

  private show(outlook: Outlook, time: number, rows: StageRow[]): void {
    const { run, peer } = outlook;
    const { incident } = this.session;
    const here =
      incident &&
      run.diagnosis.incidents.includes(incident) &&
      Math.abs((incident.at ?? Number.NaN) - time) < TIME_SLACK;
    const blamed = here && !incident.expected ? incident.stage : undefined;

    const heads = ["", run.peers[0].name, peer > 0 ? run.peers[peer].name : ""];
    const sections = STAGES.map((stage) => {
      const own = rows.filter((row) => row.stage === stage);
      const differs = stage === blamed || own.some((row) => row.differs);
      return { stage, own, differs, body: this.section(outlook, stage, own) };
    });

    this.title.textContent = `Stages at ${momentText(run, time)}`;
    this.table.replaceChildren(
      element("thead", "", element("tr", "", ...heads.map((text) => element("th", "", text)))),
      ...sections.filter(({ own }) => own.length > 0).map(({ body }) => body),
    );
    this.strip.replaceChildren(
      ...sections.map(({ stage, own, differs, body }) => {
        const link = button(stage, `Scroll to ${stage}`, () => this.scrollTo(body));
        link.classList.toggle("differs", differs);
        link.disabled = own.length === 0 && !differs;
        return link;
      }),
    );
    if (!this.session.playing) {
      this.scrollTo(sections.find(({ stage }) => stage === blamed)?.body);
    }
  }

  // scrollIntoView would move the whole page too, in a small window.
  private scrollTo(section?: HTMLElement): void {
    if (section?.isConnected) {
      this.table.parentElement?.scrollTo(
        0,
        section.offsetTop - (this.table.tHead?.offsetHeight ?? 0),
      );
    }
  }

  private section(outlook: Outlook, stage: string, rows: StageRow[]): HTMLElement {
    const heading = element("th", "", stage);
    heading.colSpan = 3;
    const lines = rows.map((row) => {
      const cells = [fieldText(row, outlook), ...row.texts].map((text) =>
        element("td", "", text || "–"),
      );
      return element("tr", row.differs ? "differs" : "", ...cells);
    });
    return element("tbody", "", element("tr", "", heading), ...lines);
  }
}
