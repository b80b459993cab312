// Gives a reader of QR codes: the browser's own where it has one, and otherwise ZXing.
import { libraryURL } from "./config.js";

const formats = ["qr_code"];
// Left to itself, the library would fetch this file from a CDN.
const locateFile = () => libraryURL("zxing-wasm", "dist/reader/zxing_reader.wasm");

export async function detector() {
  const supported = await globalThis.BarcodeDetector?.getSupportedFormats().catch(() => []);
  if (supported?.includes("qr_code")) return new BarcodeDetector({ formats });
  const library = await import(libraryURL("barcode-detector", "dist/es/ponyfill.js"));
  try {
    await library.prepareZXingModule({ overrides: { locateFile }, fireImmediately: true });
  } catch (error) {
    library.purgeZXingModule(); // Or it would remember the failure at the next try.
    throw error;
  }
  return new library.BarcodeDetector({ formats });
}

export const codesIn = async (blob) => (await detector()).detect(await createImageBitmap(blob));
