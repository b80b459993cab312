// A quarter of Python's memory is zeros, which need be neither stored nor read.
const PAGE = 1 << 16;

const page = (bytes, number) => bytes.subarray(number * PAGE, (number + 1) * PAGE);

export function withoutZeros(bytes) {
  const isUsed = Array.from({ length: bytes.length / PAGE }, (_, n) => page(bytes, n).some(Boolean));
  const used = isUsed.flatMap((it, n) => (it ? [page(bytes, n)] : []));
  return new Response(new Blob(used), { headers: { Pages: isUsed.map(Number).join("") } });
}

// Gives the memory's length, and a function that writes it out, zeros and all.
export async function withZeros(response) {
  const isUsed = [...response.headers.get("Pages")].map(Number);
  const used = new Uint8Array(await response.arrayBuffer());
  function writeTo(bytes) {
    let next = 0;
    isUsed.forEach((it, n) => (it ? page(bytes, n).set(page(used, next++)) : page(bytes, n).fill(0)));
  }
  return { length: isUsed.length * PAGE, writeTo };
}
