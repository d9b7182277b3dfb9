// Hitboxes, attack volumes and rays: see-through capsules with a solid rim.
import {
  Color,
  CylinderGeometry,
  Group,
  Mesh,
  MeshLambertMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import { jointMatrix } from "./pose";
import type { Figure, Point, Rod } from "./types";

const UP = new Vector3(0, 1, 0);
const SIDES = 16;
const SHAFT = new CylinderGeometry(1, 1, 1, SIDES, 1, true);
const CAP = new SphereGeometry(1, SIDES, SIDES / 2, 0, 2 * Math.PI, 0, Math.PI / 2);

const RIM = /* glsl */ `
  float rim = 1.0 - abs(dot(normal, normalize(vViewPosition)));
  gl_FragColor = vec4(diffuse, mix(opacity, 1.0, rim * rim * rim));
`;

// Those of its rig, on its pose.
export function hitboxesOf({ rig, pose, position, yaw }: Figure, colour: string): Rod[] {
  return (rig?.hitboxes ?? []).map(({ joints, offsets, radius }) => {
    const end = (which: number): Point =>
      new Vector3(...offsets[which])
        .applyMatrix4(jointMatrix(pose, joints[which]))
        .applyAxisAngle(UP, yaw)
        .add(new Vector3(...position))
        .toArray();
    return { from: end(0), to: end(1), radius, colour, opacity: 0.1 };
  });
}

class Capsule {
  readonly group = new Group();
  private readonly material = new MeshLambertMaterial({ transparent: true, depthWrite: false });
  private readonly parts = [SHAFT, CAP, CAP].map((shape) => new Mesh(shape, this.material));

  constructor() {
    this.material.onBeforeCompile = (shader) => {
      shader.fragmentShader = shader.fragmentShader.replace("#include <opaque_fragment>", RIM);
    };
    this.parts[2].rotation.x = Math.PI;
    for (const part of this.parts) {
      part.renderOrder = 3;
    }
    this.group.add(...this.parts);
  }

  show({ from, to, radius, colour, opacity, throughBodies }: Rod): void {
    const along = new Vector3(...to).sub(new Vector3(...from));
    const length = along.length();
    const [shaft, top, bottom] = this.parts;
    shaft.visible = length > 0;
    shaft.scale.set(radius, length || 1, radius);
    shaft.position.y = length / 2;
    top.position.y = length;
    top.scale.setScalar(radius);
    bottom.scale.setScalar(radius);

    this.group.position.set(...from);
    this.group.quaternion.setFromUnitVectors(UP, length > 0 ? along.normalize() : UP);
    Object.assign(this.material, { color: new Color(colour), opacity, depthTest: !throughBodies });
  }
}

export class Rods {
  readonly group = new Group();
  private readonly capsules: Capsule[] = [];

  update(rods: Rod[]): void {
    while (this.capsules.length < rods.length) {
      const capsule = new Capsule();
      this.capsules.push(capsule);
      this.group.add(capsule.group);
    }
    this.capsules.forEach((capsule, index) => {
      capsule.group.visible = index < rods.length;
      if (index < rods.length) {
        capsule.show(rods[index]);
      }
    });
  }
}
