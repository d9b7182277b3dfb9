// A 3D view. Give it a level once and a Picture for each frame; it keeps no time of its own.
import { Color, Fog, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { element } from "../ui/dom";
import { Orbit } from "./camera";
import { Labels } from "./labels";
import { Level } from "./level";
import { Lights } from "./lights";
import { Marks } from "./marks";
import { Puppet } from "./puppet";
import { Rods } from "./rods";
import type { Figure, LevelShape, Picture } from "./types";

const SKY = new Color("#c9d3e0");
const FIELD_OF_VIEW = 38;
// Metres beyond the target at which the haze starts, and at which it hides everything.
const HAZE = [12, 90];
const MAX_PIXEL_RATIO = 2;
const NO_WEBGL =
  "The 3D view needs WebGL 2, which this browser lacks or has turned off. " +
  "Everything else on the page works without it.";

function makeRenderer(canvas: HTMLCanvasElement): WebGLRenderer | null {
  const context = canvas.getContext("webgl2", { antialias: true, alpha: false });
  if (!context) {
    return null;
  }
  const renderer = new WebGLRenderer({ canvas, context });
  renderer.shadowMap.enabled = true;
  return renderer;
}

export class Stage {
  readonly canvas = element("canvas");
  private readonly renderer = makeRenderer(this.canvas);
  private readonly scene = new Scene();
  private readonly fog = new Fog(SKY);
  private readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  private readonly level = new Level();
  private readonly lights = new Lights();
  private readonly marks = new Marks();
  private readonly rods = new Rods();
  private readonly labels: Labels;
  private readonly puppets = new Map<string, Puppet>();
  private size = { width: 0, height: 0 };
  private picture?: Picture;

  // It fills `host`, which must have a size of its own.
  constructor(
    host: HTMLElement,
    readonly orbit = new Orbit(),
  ) {
    host.classList.add("stage");
    host.prepend(this.renderer ? this.canvas : element("p", "notice", NO_WEBGL));
    this.labels = new Labels(host);

    this.scene.background = SKY;
    this.scene.fog = this.fog;
    this.scene.add(this.level.group, this.lights.group, this.marks.mesh, this.rods.group);

    new ResizeObserver(() => this.resize(host.clientWidth, host.clientHeight)).observe(host);
    this.canvas.addEventListener("webglcontextrestored", () => this.redraw());
  }

  setLevel(shape: LevelShape): void {
    this.level.setShape(shape);
  }

  draw(picture: Picture): void {
    this.picture = picture;
    const { width, height } = this.size;
    if (!this.renderer || width * height === 0) {
      return;
    }

    const { distance } = this.orbit;
    this.fog.near = distance + HAZE[0];
    this.fog.far = this.camera.far = 2 * distance + HAZE[1];
    this.camera.near = distance / 20;
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
    const focus = this.orbit.place(this.camera, picture.target);

    this.level.place(picture.platforms ?? []);
    this.level.lookAt(focus, focus.y - this.orbit.height, this.camera.far);
    this.lights.follow(focus, this.camera.position);
    this.marks.update(picture.trails ?? [], picture.footprints ?? [], this.camera.position);
    this.rods.update(picture.rods ?? []);
    this.updatePuppets(picture.figures);
    this.labels.update(picture.figures, this.camera, width, height);
    this.renderer.render(this.scene, this.camera);
  }

  private redraw(): void {
    if (this.picture) {
      this.draw(this.picture);
    }
  }

  private resize(width: number, height: number): void {
    this.size = { width, height };
    this.renderer?.setPixelRatio(Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
    this.renderer?.setSize(width, height, false);
    this.redraw();
  }

  // Those that are absent are only hidden, since a shader is compiled anew once nothing uses it.
  private updatePuppets(figures: Figure[]): void {
    for (const puppet of this.puppets.values()) {
      puppet.group.visible = false;
    }

    for (const figure of figures) {
      let puppet = this.puppets.get(figure.key);
      if (!puppet?.canDraw(figure)) {
        puppet?.dispose();
        puppet = new Puppet(figure);
        this.puppets.set(figure.key, puppet);
        this.scene.add(puppet.group);
      }
      puppet.group.visible = true;
      puppet.update(figure);
    }
  }
}
