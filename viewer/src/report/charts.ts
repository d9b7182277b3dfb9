import { element, select } from "../ui/dom";
import { Chart } from "./chart";
import { AXES, type Axis, plotsOf, widestAxis } from "./plots";
import type { Part, Session } from "./session";

export class Charts implements Part {
  readonly root = element("div", "charts");
  private charts: Chart[] = [];
  private readonly axis = select(
    "Axis",
    AXES.map((value) => ({ value, text: value })),
    () => {
      this.rebuild();
      this.draw();
    },
  );

  constructor(private readonly session: Session) {
    this.axis.value = widestAxis(session.active);
  }

  rebuild(): void {
    for (const chart of this.charts) {
      chart.dispose();
    }
    this.charts = plotsOf(this.session.active, this.axis.value as Axis).map(
      (plot) => new Chart(this.session, plot, plot.title === "Position" && this.axis),
    );
    this.root.replaceChildren(...this.charts.map((chart) => chart.root));
    if (this.charts.length === 0) {
      this.root.append(element("p", "muted", "Nothing that can be charted was logged."));
    }
  }

  draw(): void {
    for (const chart of this.charts) {
      chart.draw();
    }
  }
}
