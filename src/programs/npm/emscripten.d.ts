// What Emscripten gives to bridge.js and before_cli.js.
declare const Module: { host: import("./host").Host };
declare const LibraryManager: { library: object };
declare const ERRNO_CODES: Record<string, number>;
declare const HEAPU8: Uint8Array;
declare const HEAPF64: Float64Array;
declare function mergeInto(library: object, functions: object): void;
declare function setErrNo(number: number): void;
declare function UTF8ToString(address: number): string;
declare function stringToUTF8(text: string, address: number, size: number): void;
declare function lengthBytesUTF8(text: string): number;
declare function _malloc(size: number): number;

// Those of bridge.js whose names start with $.
declare function attempt(failure: number, act: () => number | void): number;
declare function givePath(text: string, address: number): number;
