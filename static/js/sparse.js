// Two fifths of Python's memory is zeros, which need be neither stored nor read.
const PAGE = 1 << 16;

export function withoutZeros(bytes) {
  const page = (number) => bytes.subarray(number * PAGE, (number + 1) * PAGE);
  const all = Array.from({ length: Math.ceil(bytes.length / PAGE) }, (_, number) => number);
  const pages = all.filter((number) => page(number).some(Boolean));
  const headers = { Layout: JSON.stringify({ length: bytes.length, pages }) };
  return new Response(new Blob(pages.map(page)), { headers });
}

export async function withZeros(response) {
  const { length, pages } = JSON.parse(response.headers.get("Layout"));
  const stored = new Uint8Array(await response.arrayBuffer());
  const bytes = new Uint8Array(length);
  pages.forEach((number, place) => {
    bytes.set(stored.subarray(place * PAGE, (place + 1) * PAGE), number * PAGE);
  });
  return bytes;
}
