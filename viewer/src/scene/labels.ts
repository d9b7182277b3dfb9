// Text that floats over figures' heads.
import { type Camera, Vector3 } from "three";
import { element } from "../ui/dom";
import type { Figure } from "./types";

const CLEARANCE = 0.12;
const MARKER_HEIGHT = 0.9;
// A label beyond this share of the way to the top would be cut off.
const MARGIN = 0.88;

export class Labels {
  private readonly pool: HTMLElement[] = [];

  constructor(private readonly host: HTMLElement) {}

  update(figures: Figure[], camera: Camera, width: number, height: number): void {
    let used = 0;
    for (const figure of figures) {
      const top = new Vector3(...figure.position);
      top.y += (figure.rig?.height ?? MARKER_HEIGHT) + CLEARANCE;
      const { x, y, z } = top.project(camera);
      if (!figure.label || Math.max(Math.abs(x), Math.abs(y) / MARGIN, Math.abs(z)) > 1) {
        continue;
      }

      this.pool[used] ??= this.host.appendChild(element("div", "stage-label"));
      const label = this.pool[used++];
      const [left, down] = [((1 + x) / 2) * width, ((1 - y) / 2) * height].map(Math.round);
      label.textContent = figure.label;
      label.style.color = figure.colour;
      label.style.transform = `translate(${left}px, ${down}px) translate(-50%, -100%)`;
    }

    for (const label of this.pool.splice(used)) {
      label.remove();
    }
  }
}
