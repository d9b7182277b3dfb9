// The whole diagnosis of the active run.
import { button, type Child, element } from "../ui/dom";
import type { Incident, Run, Slide } from "./data";
import { centimetres, characterText, clockText } from "./format";
import type { Part, Session } from "./session";

export function stageChip(stage: string, expected = false): HTMLElement {
  if (expected) {
    return element("span", "chip expected", "expected");
  }
  if (stage === "none") {
    return element("span", "chip good", "no defect");
  }
  return stage === "unknown"
    ? element("span", "chip expected", "cause unknown")
    : element("span", "chip bad", `defect in ${stage}`);
}

function list(title: string, items: string[]): Child[] {
  const entries = items.map((item) => element("li", "", item));
  return items.length > 0 ? [element("h4", "", title), element("ul", "", ...entries)] : [];
}

function whereText({ at, tick, character, count }: Incident): string {
  return [
    tick !== null ? `tick ${tick}` : at !== null && clockText(Math.max(at, 0)),
    character !== null && characterText(String(character)),
    count > 1 && `×${count}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function detailsOf(incident: Incident): Child[] {
  const { field, values, before, followed, next } = incident;
  return [
    element("p", "", incident.explanation),
    ...list(
      field ?? "Values",
      values.map(({ peer, value }) => `${peer}: ${value}`),
    ),
    ...list(
      "Just before",
      before.map(({ tick, peer, text }) => `${tick === null ? "" : `${tick}, `}${peer}: ${text}`),
    ),
    ...list("What followed", followed),
    ...list("Not ruled out", incident.not_ruled_out),
    ...list("What to check next", next),
  ];
}

function slideCard(slide: Slide): HTMLElement {
  const causes = Object.entries(slide.by_cause_cm).map(([cause, cm]) => {
    const bar = element("i");
    bar.style.width = `${slide.total_cm > 0 ? (100 * cm) / slide.total_cm : 0}%`;
    const cells = [cause, bar, centimetres(cm)].map((cell) => element("span", "", cell));
    return element("div", "share", ...cells);
  });
  return element("div", "card", element("p", "", slide.explanation), ...causes);
}

export class DiagnosisPanel implements Part {
  readonly root = element("div", "diagnosis");
  private readonly cards = new Map<Incident, HTMLDetailsElement>();
  private opened?: Incident;

  constructor(private readonly session: Session) {}

  rebuild(): void {
    const { run, peer, character } = this.session.active;
    const { incidents, defects, expected, notes } = run.diagnosis;
    const slides = run.diagnosis.slides.filter(
      (slide) =>
        slide.peer === run.peers[peer].name &&
        String(slide.character ?? "") === run.characters[character],
    );

    this.cards.clear();
    this.opened = undefined;
    const unlisted = defects + expected - incidents.length;
    this.root.replaceChildren(
      element(
        "div",
        "",
        element(
          "h3",
          "",
          `Incidents: ${defects} ${defects === 1 ? "defect" : "defects"}, ${expected} expected`,
        ),
        ...incidents.map((incident) => this.incidentCard(incident)),
        unlisted > 0 && element("p", "muted", `${unlisted} later ones are not listed.`),
        slides.length > 0 && element("h3", "", "Why the feet slid"),
        ...slides.map(slideCard),
        ...list("What was compared", notes),
        ...list("About this report", aboutText(run)),
      ),
    );
  }

  draw(): void {
    const { incident } = this.session;
    const card = incident && this.cards.get(incident);
    if (card && incident !== this.opened) {
      this.opened = incident;
      card.open = true;
      this.root.querySelector(".chosen")?.classList.remove("chosen");
      card.classList.add("chosen");
      card.scrollIntoView({ block: "nearest" });
    }
  }

  private incidentCard(incident: Incident): HTMLElement {
    const { session } = this;
    const show = () => session.showIncident(session.activePane, incident);
    const summary = element(
      "summary",
      "",
      stageChip(incident.stage, incident.expected),
      element("span", "muted", whereText(incident)),
      session.canShow(incident) && button("Go", "Go to this incident", show),
    );
    const card = element("details", "card", summary, ...detailsOf(incident));
    this.cards.set(incident, card);
    return card;
  }
}

function aboutText(run: Run): string[] {
  const span = `It shows ${run.from.toFixed(1)} s to ${run.to.toFixed(1)} s.`;
  return [`${span} The diagnosis is of the whole run.`, ...run.notes];
}
