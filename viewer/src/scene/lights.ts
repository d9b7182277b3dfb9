import { DirectionalLight, Group, HemisphereLight, Matrix4, Vector3 } from "three";

const TOWARDS_SUN = new Vector3(0.45, 1, -0.35).normalize();
const SUN_DISTANCE = 40;
const SHADOW_PIXELS = 2048;
// Half of the width in which shadows are cast, in metres.
const SHADOW_REACH = 14;

export class Lights {
  readonly group = new Group();
  private readonly sun = new DirectionalLight(0xfff4e5, 2.1);
  // From the camera, so that no side of a figure is flat.
  private readonly fill = new DirectionalLight(0xffffff, 0.55);
  private readonly toSunSpace = new Matrix4()
    .lookAt(TOWARDS_SUN, new Vector3(), new Vector3(0, 1, 0))
    .invert();

  constructor() {
    const { shadow } = this.sun;
    this.sun.castShadow = true;
    shadow.mapSize.setScalar(SHADOW_PIXELS);
    shadow.normalBias = 0.02;
    shadow.bias = -0.0002;
    shadow.radius = 1.5;
    shadow.camera.left = shadow.camera.bottom = -SHADOW_REACH;
    shadow.camera.right = shadow.camera.top = SHADOW_REACH;
    shadow.camera.far = 2 * SUN_DISTANCE;

    const sky = new HemisphereLight(0xdfe9ff, 0x8d9096, 1.5);
    this.group.add(sky, this.sun, this.sun.target, this.fill, this.fill.target);
  }

  follow(focus: Vector3, eye: Vector3): void {
    // Shadows' edges would crawl if the map moved by parts of a pixel.
    const pixel = (2 * SHADOW_REACH) / SHADOW_PIXELS;
    const centre = focus.clone().applyMatrix4(this.toSunSpace);
    centre.divideScalar(pixel).round().multiplyScalar(pixel);
    centre.applyMatrix4(this.toSunSpace.clone().invert());

    this.sun.target.position.copy(centre);
    this.sun.position.copy(centre).addScaledVector(TOWARDS_SUN, SUN_DISTANCE);
    this.fill.target.position.copy(focus);
    this.fill.position.copy(eye);
  }
}
