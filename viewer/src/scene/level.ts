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

  bool hidesFocus() {
    vec3 sight = focus - cameraPosition;
    float along = dot(place - cameraPosition, sight) / dot(sight, sight);
    float aside = distance(place, cameraPosition + sight * along);
    bool before = (1.0 - along) * length(sight) > 0.7;
    return before && aside < 1.3 * along && place.y > floorHeight + 0.45;
  }
`;

const SURFACE = /* glsl */ `
  vec3 face = abs(normalize(cross(dFdx(place), dFdy(place))));
  // The offset keeps a face that lies along a grid line from being all line.
  vec2 at = (face.y > 0.5 ? place.xz : face.x > face.z ? place.zy : place.xy) + 0.013;
  float slope = smoothstep(0.02, 0.45, length(face.xz));
  vec3 tint = mix(vec3(0.50, 0.53, 0.57), vec3(0.42, 0.49, 0.58), slope);
  tint = mix(vec3(0.30, 0.36, 0.46), tint, smoothstep(0.3, 0.6, face.y));
  diffuseColor.rgb = tint * (1.0 - 0.3 * grid(at, 1.0) - 0.09 * grid(at, 0.25));

  // One pixel in four stays, so that the wall can still be made out.
  if (hidesFocus() && mod(gl_FragCoord.x, 2.0) + mod(gl_FragCoord.y, 2.0) > 1.5) discard;
`;

export class Level {
  readonly mesh: Mesh;
  private readonly uniforms = { focus: { value: new Vector3() }, floorHeight: { value: 0 } };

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

    this.mesh = new Mesh(new BufferGeometry(), material);
    this.mesh.castShadow = true;
    this.mesh.receiveShadow = true;
  }

  setTriangles(corners: ArrayLike<number>): void {
    this.mesh.geometry.dispose();
    this.mesh.geometry = new BufferGeometry();
    this.mesh.geometry.setAttribute("position", new BufferAttribute(Float32Array.from(corners), 3));
    this.mesh.geometry.computeVertexNormals();
  }

  keepInSight(focus: Vector3, floorHeight: number): void {
    this.uniforms.focus.value.copy(focus);
    this.uniforms.floorHeight.value = floorHeight;
  }
}
