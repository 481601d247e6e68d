import type { ImageContent } from "@pi/ai";
import { UserError } from "../../errors.ts";
import { type ImageHeader, imageHeader, imageType } from "./image-header.ts";

/** Within these, every provider takes a picture, also in a request that holds many. */
const MAX_SIDE = 2000;
const MAX_BYTES = 3_500_000;
/** Decoding takes at least four bytes of memory a pixel. */
const MAX_PIXELS = 64_000_000;

export interface FittedImage {
  image: ImageContent;
  /** Such as `image/png, 4000x3000, shown at 2000x1500`. */
  summary: string;
}

const toContent = (bytes: Uint8Array, type: string): ImageContent => ({
  type: "image",
  data: Buffer.from(bytes).toString("base64"),
  mimeType: `image/${type}`,
});

/** A picture as providers accept it. One that they accept already is passed on as it is. */
export async function fitImage(bytes: Buffer, name: string, autoResize: boolean): Promise<FittedImage> {
  const type = imageType(bytes);
  if (!type) throw new UserError(`${name} is not a PNG, JPEG, GIF, WebP or BMP image. Convert it to one of them.`);
  const damaged = new UserError(`${name} is a damaged or incomplete ${type.toUpperCase()} image. Save it again.`);
  const header = imageHeader(bytes, type);
  if (!header) throw damaged;

  const size = `${header.width}x${header.height}`;
  const fits = Math.max(header.width, header.height) <= MAX_SIDE && bytes.length <= MAX_BYTES;
  if (type !== "bmp" && (fits || !autoResize))
    return { image: toContent(bytes, type), summary: `image/${type}, ${size}` };
  if (header.width * header.height > MAX_PIXELS) {
    throw new UserError(`${name} is ${size}, over the limit of ${MAX_PIXELS / 1e6} megapixels. Scale it down first.`);
  }
  const { default: photon } = await import("@silvia-odwyer/photon-node");
  try {
    const { image, width, height } = shrink(photon, bytes, header, type === "jpeg");
    return { image, summary: `image/${type}, ${size}, shown at ${width}x${height}` };
  } catch (error) {
    throw Object.assign(damaged, { cause: error });
  }
}

type Photon = typeof import("@silvia-odwyer/photon-node");

function shrink(photon: Photon, bytes: Buffer, header: ImageHeader, isPhoto: boolean) {
  const original = photon.PhotonImage.new_from_byteslice(bytes);
  try {
    for (let scale = Math.min(1, MAX_SIDE / Math.max(header.width, header.height)); ; scale *= 0.75) {
      const side = (length: number) => Math.max(1, Math.round(length * scale));
      const resized = photon.resize(original, side(header.width), side(header.height), photon.SamplingFilter.Triangle);
      const picture = upright(photon, resized, header.orientation);
      // Screenshots stay sharp as PNG, if they fit.
      const png = isPhoto ? undefined : picture.get_bytes();
      const encoded = png && png.length <= MAX_BYTES ? png : picture.get_bytes_jpeg(85);
      const [width, height] = [picture.get_width(), picture.get_height()];
      picture.free();
      if (encoded.length <= MAX_BYTES)
        return { image: toContent(encoded, encoded === png ? "png" : "jpeg"), width, height };
    }
  } finally {
    original.free();
  }
}

/** Encoding drops the EXIF tag that says how a camera was held, so the pixels are turned instead. */
function upright(photon: Photon, picture: InstanceType<Photon["PhotonImage"]>, orientation = 1) {
  if ([2, 3, 7, 8].includes(orientation)) photon.fliph(picture);
  if ([3, 4, 6, 7].includes(orientation)) photon.flipv(picture);
  if (orientation < 5 || orientation > 8) return picture;
  const [width, height] = [picture.get_width(), picture.get_height()];
  const from = new Uint32Array(picture.get_raw_pixels().buffer);
  const transposed = from.map((_, i) => from[(i % height) * width + Math.floor(i / height)] ?? 0);
  picture.free();
  return new photon.PhotonImage(new Uint8Array(transposed.buffer), height, width);
}
