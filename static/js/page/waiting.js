// Waits for the browser that always end.

// The promise's result, or undefined if it takes longer than this.
export const within = (milliseconds, promise) =>
  Promise.race([promise, new Promise((resolve) => setTimeout(resolve, milliseconds))]);

// Resolves to whether a service worker reached this state. One that fails becomes redundant.
export function settled(worker, state) {
  return new Promise((resolve) => {
    const check = () => [state, "redundant"].includes(worker.state) && resolve(worker.state === state);
    worker.addEventListener("statechange", check);
    check();
  });
}
