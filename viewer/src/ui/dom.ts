// The only way that the page makes elements. Strings become text nodes, so a name from a user's
// file is never parsed as markup.

export type Child = Node | string | null | undefined | false;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) {
    made.className = className;
  }
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
}

// `name` is its tooltip, and what a screen reader says.
export function button(content: Child, name: string, onClick: () => void): HTMLButtonElement {
  const made = element("button", "", content);
  made.type = "button";
  made.title = name;
  made.setAttribute("aria-label", name);
  made.addEventListener("click", onClick);
  return made;
}

export function setPressed(toggle: HTMLElement, pressed: boolean): void {
  toggle.setAttribute("aria-pressed", String(pressed));
}

export interface Choice {
  value: string;
  text: string;
}

export function select(
  name: string,
  choices: Choice[],
  onChange: (value: string) => void,
): HTMLSelectElement {
  const made = element("select");
  made.title = name;
  made.setAttribute("aria-label", name);
  made.append(...choices.map(({ value, text }) => new Option(text, value)));
  made.addEventListener("change", () => onChange(made.value));
  return made;
}

export function labelled(text: string, control: HTMLElement): HTMLLabelElement {
  return element("label", "field", element("span", "", text), control);
}

export function swatch(colour: string): HTMLElement {
  const made = element("i", "swatch");
  made.style.background = colour;
  return made;
}

// `path` is SVG path data, in a square of 16.
export function icon(path: string): SVGElement {
  const space = "http://www.w3.org/2000/svg";
  const made = document.createElementNS(space, "svg");
  made.setAttribute("viewBox", "0 0 16 16");
  made.appendChild(document.createElementNS(space, "path")).setAttribute("d", path);
  return made;
}
