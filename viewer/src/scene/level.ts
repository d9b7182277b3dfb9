// The level as a grey box: flat faces, a grid in metres, slopes tinted, and a hole wherever it would
// hide the character from the camera.
import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Mesh,
  MeshLambertMaterial,
  Vector3,
} from "three";
import { type Polygon, setVastApart, trianglesNear } from "./clip";

const DECLARATIONS = /* glsl */ `
  uniform vec3 focus;
  uniform float floorHeight;
  varying vec3 place;

  float grid(vec2 at, float cell) {
    vec2 perPixel = fwidth(at) / cell;
    vec2 pixels = abs(fract(at / cell - 0.5) - 0.5) / max(perPixel, 1e-6);
    float line = 1.0 - min(min(pixels.x, pixels.y), 1.0);
    return line * (1.0 - smoothstep(0.04, 0.3, max(perPixel.x, perPixel.y)));
  }

  // \`facing\` is the face's normal on the camera's side. The ground has the knees before it.
  bool hidesFocus(vec3 facing) {
    vec3 sight = focus - cameraPosition;
    float along = dot(place - cameraPosition, sight) / dot(sight, sight);
    float aside = distance(place, cameraPosition + sight * along);
    vec3 knees = vec3(focus.x, floorHeight + 0.5, focus.z);
    float hole = facing.y > 0.5 ? 0.7 : 1.4;
    return along < 1.0 && aside < hole * along && dot(knees - place, facing) < 0.0;
  }
`;

const SURFACE = /* glsl */ `
  vec3 facing = normalize(cross(dFdx(place), dFdy(place)));
  vec3 face = abs(facing);
  // The offset keeps a face that lies along a grid line from being all line.
  vec2 at = (face.y > 0.5 ? place.xz : face.x > face.z ? place.zy : place.xy) + 0.013;
  float slope = smoothstep(0.02, 0.45, length(face.xz));
  // Slopes are banded by height, as on a map.
  float band = smoothstep(-0.1, 0.1, abs(fract(place.y * 2.0) - 0.5) - 0.25);
  vec3 tint = mix(vec3(0.50, 0.53, 0.57), vec3(0.41, 0.48, 0.47) * (1.0 + 0.13 * band), slope);
  tint = mix(vec3(0.36, 0.42, 0.53), tint, smoothstep(0.3, 0.6, face.y));
  diffuseColor.rgb = tint * (1.0 - 0.3 * grid(at, 1.0) - 0.09 * grid(at, 0.25));

  // One pixel in four stays, so that the wall can still be made out.
  bool stays = mod(gl_FragCoord.x, 2.0) + mod(gl_FragCoord.y, 2.0) < 1.5;
  if (hidesFocus(facing) && !stays) discard;
`;

// Vast triangles are cut anew when the focus has moved this many metres, with that much to spare.
const RECUT_METRES = 30;

function fill(mesh: Mesh, corners: number[]): void {
  mesh.geometry.dispose();
  mesh.geometry = new BufferGeometry();
  mesh.geometry.setAttribute("position", new BufferAttribute(new Float32Array(corners), 3));
  mesh.geometry.computeVertexNormals();
}

export class Level {
  readonly usual: Mesh;
  readonly near: Mesh; // what is in sight of the vast triangles
  private readonly uniforms = { focus: { value: new Vector3() }, floorHeight: { value: 0 } };
  private vast: Polygon[] = [];
  private lastCut?: { focus: Vector3; sight: number };

  constructor() {
    const material = new MeshLambertMaterial({ side: DoubleSide, flatShading: true });
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.uniforms);
      shader.vertexShader = `varying vec3 place;\n${shader.vertexShader}`.replace(
        "#include <begin_vertex>",
        "$&\nplace = position;",
      );
      shader.fragmentShader = shader.fragmentShader
        .replace("void main() {", `${DECLARATIONS}\n$&`)
        .replace("#include <color_fragment>", SURFACE);
    };

    this.usual = new Mesh(new BufferGeometry(), material);
    this.usual.castShadow = true;
    this.usual.receiveShadow = true;
    this.near = this.usual.clone();
  }

  setTriangles(corners: ArrayLike<number>): void {
    const { usual, vast } = setVastApart(corners);
    fill(this.usual, usual);
    this.vast = vast;
    this.lastCut = undefined;
  }

  // `sight` is how far the camera sees.
  lookAt(focus: Vector3, floorHeight: number, sight: number): void {
    this.uniforms.focus.value.copy(focus);
    this.uniforms.floorHeight.value = floorHeight;

    if (this.lastCut?.sight !== sight || this.lastCut.focus.distanceTo(focus) > RECUT_METRES) {
      this.lastCut = { focus, sight };
      fill(this.near, trianglesNear(this.vast, focus, sight + RECUT_METRES));
    }
  }
}
