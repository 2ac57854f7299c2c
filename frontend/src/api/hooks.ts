import { QueryClient, queryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { call, type Input, type OpName, type Output } from "./call";

// The backend is in this process, so being offline is no reason to wait and a refusal no reason to retry.
// Nothing outlives its screen: a mutation's input may be a key, and a query's output a forgotten site.
export const queries = new QueryClient({
  defaultOptions: {
    queries: { networkMode: "always", retry: false, refetchOnWindowFocus: false, gcTime: 0 },
    mutations: { networkMode: "always", gcTime: 0 },
  },
});

export interface ReadOptions {
  /** False for calls too costly to repeat on every change; they reload when the owner acts. */
  live?: boolean;
  enabled?: boolean;
  refetchInterval?: number | false;
}

export function readOptions<Op extends OpName>(op: Op, input: Input<Op>, { live = true, ...rest }: ReadOptions = {}) {
  return queryOptions({ queryKey: [op, input], queryFn: () => call(op, input), meta: { live }, ...rest });
}

/** Reads from the backend, and again whenever it changes. */
export function useRead<Op extends OpName>(op: Op, input: Input<Op>, options?: ReadOptions) {
  return useQuery(readOptions(op, input, options));
}

/** Runs something that the owner asked for, then reloads what is on screen. */
export function useTask<In = void, Out = void>(task: (input: In) => Promise<Out>) {
  return useMutation({
    mutationFn: task,
    onSettled: () => {
      void queries.invalidateQueries({ predicate: (query) => !query.meta?.["live"] });
      return reloadLive();
    },
  });
}

/** A task that is a single call. */
export function useAction<Op extends OpName>(op: Op) {
  return useTask<Input<Op>, Output<Op>>((input) => call(op, input));
}

export function reloadLive(): Promise<void> {
  return queries.invalidateQueries({ predicate: (query) => query.meta?.["live"] === true });
}
