// A sprite of an arclight atlas as a gauge for PixiJS 8 on WebGL 2: whole, in parts or smooth.

const VERTEX = `#version 300 es
in vec2 aPosition;
in vec2 aUV;
out vec2 v_texcoord;
uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform mat3 uTransformMatrix;
void main() {
  vec3 place = uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(aPosition, 1.0);
  gl_Position = vec4(place.xy, 0.0, 1.0);
  v_texcoord = aUV;
}`;

function wipePart([empty, full], map, fragment) {
  const { resolution } = empty.source;
  const texels = (x, y) => ({
    type: "vec2<f32>",
    value: [x, y].map((v) => Math.round(v * resolution)),
  });
  const wipe = new PIXI.UniformGroup({
    value: { type: "f32", value: 1 },
    size: texels(empty.frame.width, empty.frame.height),
    emptyAt: texels(empty.frame.x, empty.frame.y),
    fullAt: texels(full.frame.x, full.frame.y),
    mapAt: texels(map.frame.x, map.frame.y),
  });
  const resources = { wipe, page: empty.source, maps: map.source };
  const view = new PIXI.Mesh({
    geometry: new PIXI.PlaneGeometry({
      width: empty.width,
      height: empty.height,
      verticesX: 2,
      verticesY: 2,
    }),
    shader: PIXI.Shader.from({ gl: { vertex: VERTEX, fragment }, resources }),
  });
  return { view, show: (share) => (wipe.uniforms.value = share) };
}

function framesPart(frames) {
  const view = new PIXI.Sprite(frames.at(-1));
  view.anchor.set(0);
  return {
    view,
    show: (share) => (view.texture = frames[Math.round(share * (frames.length - 1))]),
  };
}

/** `fragment` is the text of wipe.frag. Call the container's `show` with a share from 0 to 1. */
export function makeGauge(sheet, name, fragment) {
  const textures = Object.assign(
    {},
    ...[sheet, ...sheet.linkedSheets].map((page) => page.textures),
  );
  const { clips, sprites = [], scale } = sheet.data.textures[0];
  const whole = [{ clip: name, x: 0, y: 0 }];
  const parts = (sprites.find((sprite) => sprite.name === name)?.parts ?? whole).map((part) => {
    const frames = clips.find((clip) => clip.name === part.clip).frames.map((key) => textures[key]);
    const made = part.map ? wipePart(frames, textures[part.map], fragment) : framesPart(frames);
    made.view.position.set(part.x / scale, part.y / scale);
    return made;
  });
  const gauge = new PIXI.Container({ children: parts.map((part) => part.view) });
  gauge.show = (share) => parts.forEach((part) => part.show(Math.min(Math.max(share, 0), 1)));
  return gauge;
}
