// What Emscripten makes of src/programs/npm/gauge.c.
type Kind = "number" | "string" | null;

export interface Library {
  host: object;
  HEAPU8: Uint8Array;
  HEAPF64: Float64Array;
  ccall(name: string, result: Kind, kinds: Kind[], values: unknown[]): number;
  UTF8ToString(address: number): string;
  _malloc(size: number): number;
  _free(address: number): void;
}

export default function start(settings: {
  wasmBinary: Uint8Array | ArrayBuffer;
  host: object;
}): Promise<Library>;
