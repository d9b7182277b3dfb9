// Trails and footprints: coloured triangles that are made anew for each picture.
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  DynamicDrawUsage,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  Vector3,
} from "three";
import { SLIDE_SCALE } from "../ui/palette";
import type { Footprint, Trail } from "./types";

const MAX_VERTICES = 90_000;
// Metres above the ground, to stay clear of it in the depth buffer.
const PRINT_LIFT = 0.004;
const TRAIL_LIFT = 0.03;
const TRAIL_WIDTH = 0.022;
const PRINT_STEPS = 12;
// Half of the width and the length.
const HEEL_SIZE = [0.042, 0.05];
const BALL_SIZE = [0.055, 0.085];

const SLIDE_COLOURS = SLIDE_SCALE.map(({ colour }) => new Color(colour));

function slideColour(cm: number): Color {
  const low = cm < SLIDE_SCALE[1].cm ? 0 : 1;
  const share = MathUtils.inverseLerp(SLIDE_SCALE[low].cm, SLIDE_SCALE[low + 1].cm, cm);
  return SLIDE_COLOURS[low].clone().lerp(SLIDE_COLOURS[low + 1], MathUtils.clamp(share, 0, 1));
}

export class Marks {
  readonly mesh: Mesh;
  private readonly positions = new BufferAttribute(new Float32Array(MAX_VERTICES * 3), 3);
  private readonly colours = new BufferAttribute(new Float32Array(MAX_VERTICES * 4), 4);
  private count = 0;

  constructor() {
    const geometry = new BufferGeometry()
      .setAttribute("position", this.positions.setUsage(DynamicDrawUsage))
      .setAttribute("color", this.colours.setUsage(DynamicDrawUsage));
    const material = new MeshBasicMaterial({
      vertexColors: true,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -1,
    });
    this.mesh = new Mesh(geometry, material);
    this.mesh.frustumCulled = false;
  }

  update(trails: Trail[], footprints: Footprint[], eye: Vector3): void {
    this.count = 0;
    for (const footprint of footprints) {
      this.addFootprint(footprint);
    }
    for (const trail of trails) {
      this.addTrail(trail, eye);
    }

    this.mesh.geometry.setDrawRange(0, this.count);
    for (const attribute of [this.positions, this.colours]) {
      attribute.clearUpdateRanges();
      attribute.addUpdateRange(0, Math.max(this.count, 1) * attribute.itemSize);
      attribute.needsUpdate = true;
    }
  }

  private addPolygon(corners: Vector3[], colour: Color, opacity: number): void {
    for (let last = 2; last < corners.length && this.count + 3 <= MAX_VERTICES; ++last) {
      for (const { x, y, z } of [corners[0], corners[last - 1], corners[last]]) {
        this.positions.setXYZ(this.count, x, y, z);
        this.colours.setXYZW(this.count++, colour.r, colour.g, colour.b, opacity);
      }
    }
  }

  // An oval, smeared from where the point landed to where it left.
  private addFootprint(print: Footprint): void {
    const up = new Vector3(...print.normal);
    const ahead = new Vector3(Math.sin(print.yaw), 0, Math.cos(print.yaw));
    ahead.projectOnPlane(up).normalize();
    const left = new Vector3().crossVectors(up, ahead);
    const from = new Vector3(...print.from).addScaledVector(up, PRINT_LIFT);
    const smear = new Vector3(...print.to).sub(from).projectOnPlane(up);
    const [width, length] = print.heel ? HEEL_SIZE : BALL_SIZE;

    const outline = Array.from({ length: PRINT_STEPS }, (_, step) => {
      const angle = (step / PRINT_STEPS) * 2 * Math.PI;
      const out = left.clone().multiplyScalar(Math.cos(angle) * width);
      out.addScaledVector(ahead, Math.sin(angle) * length);
      return (out.dot(smear) > 0 ? out.add(smear) : out).add(from);
    });
    this.addPolygon(outline, slideColour(print.slideCm), 0.9);
  }

  // A ribbon that faces the eye, and fades towards its start.
  private addTrail({ points, colour, width = TRAIL_WIDTH }: Trail, eye: Vector3): void {
    const shade = new Color(colour);
    const count = points.length / 3;
    let last: Vector3 | undefined;
    let lastSide: Vector3 | undefined;

    for (let index = 0; index < count; ++index) {
      const point = new Vector3().fromArray(points, index * 3);
      point.y += TRAIL_LIFT;
      if (Number.isNaN(point.lengthSq())) {
        last = lastSide = undefined;
      } else if (!last) {
        last = point;
      } else if (last.distanceTo(point) > width / 4) {
        const side = point
          .clone()
          .sub(last)
          .cross(eye.clone().sub(point))
          .setLength(width / 2);
        const before = lastSide && lastSide.dot(side) > 0 ? lastSide : side;
        const corners = [last.clone().sub(before), last.clone().add(before)];
        corners.push(point.clone().add(side), point.clone().sub(side));
        this.addPolygon(corners, shade, Math.min(1, (2.5 * index) / count));
        [last, lastSide] = [point, side];
      }
    }
  }
}
