// Tabs about the active run. Only the open one is kept up to date.
import { button, element, setPressed } from "../ui/dom";
import { Charts } from "./charts";
import { DiagnosisPanel } from "./diagnosis";
import type { Part, Session } from "./session";
import { StageTable } from "./stage-table";

const TITLES = ["Charts", "Stages", "Diagnosis"];

export class Sidebar implements Part {
  readonly root: HTMLElement;
  private readonly panels: Part[];
  private readonly tabs: HTMLButtonElement[];
  private readonly runs: HTMLButtonElement[];
  private readonly body = element("div", "panel");
  private open = 0;

  constructor(private readonly session: Session) {
    this.panels = [new Charts(session), new StageTable(session), new DiagnosisPanel(session)];
    this.tabs = TITLES.map((title, tab) =>
      button(title, `${title} (${tab + 1})`, () => this.show(tab)),
    );
    this.runs = session.outlooks.map((_, pane) =>
      button("", `About the ${pane === 0 ? "left" : "right"} run`, () =>
        session.change({ activePane: pane }),
      ),
    );

    const runs = this.runs.length > 1 && element("div", "group runs", ...this.runs);
    this.root = element("aside", "sidebar", element("nav", "", ...this.tabs, runs), this.body);
  }

  show(tab: number): void {
    this.open = tab;
    this.rebuild();
    this.draw();
  }

  rebuild(): void {
    this.tabs.forEach((tab, index) => {
      setPressed(tab, index === this.open);
    });
    this.runs.forEach((run, pane) => {
      run.textContent = this.session.outlooks[pane].run.name;
      setPressed(run, pane === this.session.activePane);
    });
    this.body.replaceChildren(this.panels[this.open].root);
    this.panels[this.open].rebuild?.();
  }

  draw(): void {
    this.panels[this.open].draw?.();
  }
}
