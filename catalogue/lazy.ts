export function* take<T>(items: Iterable<T>, count: number): Generator<T> {
  let left = count;
  for (const item of items) {
    yield item;
    if (--left <= 0) return;
  }
}

export function find<T>(items: Iterable<T>, test: (item: T) => boolean = () => true): T | undefined {
  for (const item of items) if (test(item)) return item;
  return undefined;
}

export function once<T>(compute: () => T): () => T {
  let memo: { value: T } | undefined;
  return () => {
    memo ??= { value: compute() };
    return memo.value;
  };
}
