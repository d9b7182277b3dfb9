// One plot, with the values at the cursor as its legend.
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { type Child, element, swatch } from "../ui/dom";
import { palette } from "../ui/palette";
import type { Curve, Plot } from "./plots";
import { scrubWithPointer } from "./scrub";
import type { Session } from "./session";

// A curve has a value at the cursor if it had one this many seconds before, or less.
const REACH = { line: 0.15, bars: 0.6 };

function tableOf({ sheet, column }: Curve): uPlot.AlignedData {
  const times: number[] = [];
  const values: number[] = [];
  sheet.column(column).forEach((value, row) => {
    if (Number.isFinite(value)) {
      // uPlot takes one value a time, and a heel and a ball can land together.
      const again = times.at(-1) === sheet.at[row];
      values.push(again ? Math.max(value, values.pop() ?? value) : value);
      times.length = values.length - 1;
      times.push(sheet.at[row]);
    }
  });
  return [times, values];
}

// A lost packet has a row and no value, so it looks back past such rows.
function latestValue({ sheet, column, style }: Curve, time: number): number {
  const [first, end] = sheet.rowsBetween(time - (style === "bars" ? REACH.bars : REACH.line), time);
  let row = end - 1;
  while (row > first && Number.isNaN(sheet.value(column, row))) {
    --row;
  }
  return row >= first ? sheet.value(column, row) : Number.NaN;
}

function seriesOf({ colour, style }: Curve): uPlot.Series {
  const series = { stroke: colour, spanGaps: true, points: { show: false } };
  if (style === "bars") {
    return { ...series, fill: colour, width: 0, paths: uPlot.paths.bars?.({ size: [1, 3, 2] }) };
  }
  return { ...series, width: style === "wide" ? 3.5 : 1.5, dash: style === "dashed" ? [3, 3] : [] };
}

function optionsOf({ curves, leastTop }: Plot): uPlot.Options {
  const axis = {
    stroke: palette.muted,
    font: "10px system-ui, sans-serif",
    grid: { stroke: palette.line, width: 1 },
    ticks: { show: false },
    gap: 3,
  };
  const fromZero: uPlot.Range.Function = (_, _least, most) => [
    0,
    Math.max(most * 1.05, leastTop ?? 0),
  ];
  const fitted: uPlot.Range.Function = (_, least, most) => {
    const margin = Math.max((most - least) * 0.05, 0.01);
    return [least - margin, most + margin];
  };
  return {
    width: 0,
    height: 0,
    padding: [6, 4, 6, 0],
    cursor: { show: false },
    legend: { show: false },
    scales: { x: { time: false, auto: false }, y: { range: leastTop ? fromZero : fitted } },
    axes: [
      { ...axis, size: 0, values: () => [] },
      { ...axis, size: 40, space: 18 },
    ],
    series: [{}, ...curves.map(seriesOf)],
  };
}

export class Chart {
  readonly root: HTMLElement;
  private readonly chart: uPlot;
  private readonly values: HTMLElement[];
  private readonly cursor = element("i", "cursor");
  private readonly resizes: ResizeObserver;
  private range?: Session["range"];

  constructor(
    private readonly session: Session,
    private readonly plot: Plot,
    control: Child,
  ) {
    this.values = plot.curves.map(() => element("b"));
    const keys = plot.curves.map(({ name, colour }, index) =>
      element("span", "key", swatch(colour), name, this.values[index]),
    );
    const title = element("h3", "", plot.title, element("span", "muted", ` ${plot.unit}`));
    const host = element("div", "plot");
    this.root = element("div", "chart", element("div", "headline", title, control, ...keys), host);

    this.chart = new uPlot(optionsOf(plot), uPlot.join(plot.curves.map(tableOf)), host);
    this.chart.over.append(this.cursor);
    scrubWithPointer(this.chart.over, session);
    this.resizes = new ResizeObserver(() => {
      this.chart.setSize({ width: host.clientWidth, height: host.clientHeight });
    });
    this.resizes.observe(host);
  }

  draw(): void {
    const { range, time } = this.session;
    if (range !== this.range) {
      this.range = range;
      this.chart.setScale("x", { min: range[0], max: range[1] });
    }
    this.cursor.hidden = time < range[0] || time > range[1];
    this.cursor.style.left = `${(100 * (time - range[0])) / (range[1] - range[0])}%`;

    this.plot.curves.forEach((curve, index) => {
      const value = latestValue(curve, time);
      this.values[index].textContent = Number.isNaN(value)
        ? "–"
        : value.toFixed(this.plot.decimals);
    });
  }

  dispose(): void {
    this.resizes.disconnect();
    this.chart.destroy();
  }
}
