// Just enough of each format to pass a picture on without decoding it.

type ImageType = "png" | "jpeg" | "gif" | "webp" | "bmp";

export interface ImageHeader {
  width: number;
  height: number;
  /** The EXIF value: 1 is upright. */
  orientation?: number;
}

export function imageType(bytes: Buffer): ImageType | undefined {
  const start = bytes.toString("latin1", 0, 18);
  if (start.startsWith("\x89PNG\r\n\x1a\n")) return "png";
  if (start.startsWith("\xff\xd8\xff")) return "jpeg";
  // These signatures are plain letters, so each needs a byte beside it that text would not have.
  if (/^GIF8[79]a/.test(start) && /[^\t\r\n -~]/.test(start.slice(6, 13))) return "gif";
  if (/^RIFF....WEBPVP8/s.test(start)) return "webp";
  return start.startsWith("BM") && start.slice(15) === "\0\0\0" ? "bmp" : undefined;
}

/** Nothing if the file is cut off or damaged. */
export function imageHeader(bytes: Buffer, type: ImageType): ImageHeader | undefined {
  try {
    const header = READERS[type](bytes);
    return header && header.width > 0 && header.height > 0 ? header : undefined;
  } catch {
    return undefined; // A field lies past the end of the file.
  }
}

const READERS: Record<ImageType, (bytes: Buffer) => ImageHeader | undefined> = {
  png: (bytes) =>
    bytes.lastIndexOf("IEND") > 0 ? { width: bytes.readUInt32BE(16), height: bytes.readUInt32BE(20) } : undefined,
  gif: (bytes) => ({ width: bytes.readUInt16LE(6), height: bytes.readUInt16LE(8) }),
  bmp: (bytes) => ({ width: bytes.readInt32LE(18), height: Math.abs(bytes.readInt32LE(22)) }),
  webp,
  jpeg,
};

function webp(bytes: Buffer): ImageHeader | undefined {
  if (bytes.readUInt32LE(4) + 8 > bytes.length) return undefined;
  const kind = bytes.toString("latin1", 15, 16);
  if (kind === "X") return { width: bytes.readUIntLE(24, 3) + 1, height: bytes.readUIntLE(27, 3) + 1 };
  if (kind !== "L") return { width: bytes.readUInt16LE(26) & 0x3fff, height: bytes.readUInt16LE(28) & 0x3fff };
  const bits = bytes.readUInt32LE(21);
  return { width: (bits & 0x3fff) + 1, height: ((bits >> 14) & 0x3fff) + 1 };
}

function jpeg(bytes: Buffer): ImageHeader | undefined {
  let orientation: number | undefined;
  for (let at = 2; bytes[at] === 0xff; at += 2 + bytes.readUInt16BE(at + 2)) {
    while (bytes[at + 1] === 0xff) at++;
    const marker = bytes.readUInt8(at + 1);
    if (marker === 0xe1 && bytes.toString("latin1", at + 4, at + 8) === "Exif") {
      orientation = exifOrientation(bytes.subarray(at + 10));
    }
    const startsFrame = marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);
    if (!startsFrame) continue;
    if (bytes.lastIndexOf("\xff\xd9", undefined, "latin1") < at) return undefined;
    return { width: bytes.readUInt16BE(at + 7), height: bytes.readUInt16BE(at + 5), orientation };
  }
  return undefined;
}

function exifOrientation(tiff: Buffer): number | undefined {
  const view = new DataView(tiff.buffer, tiff.byteOffset, tiff.length);
  const little = tiff.toString("latin1", 0, 2) === "II";
  const table = view.getUint32(4, little);
  for (let i = 0; i < view.getUint16(table, little); i++) {
    const entry = table + 2 + i * 12;
    if (view.getUint16(entry, little) === 0x0112) return view.getUint16(entry + 8, little);
  }
  return undefined;
}
