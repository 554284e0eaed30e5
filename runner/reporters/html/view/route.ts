const ROUTE_KEYS = [
  'search',
  'filter',
  'sort',
  'mistake',
  'student',
  'list',
  'file',
  'line',
  'compare',
] as const;

/**
 * The state of the view, stored in the URL's fragment. `filter` selects the rows of the table, and `list` the
 * students that Previous and Next visit. Both are keys for `resolveFilter`. `student` is a file stem, as is
 * `compare`: the student whose copy of `file` is shown beside it.
 */
export type Route = Partial<Record<(typeof ROUTE_KEYS)[number], string>>;

export function getRoute(): Route {
  const parameters = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(ROUTE_KEYS.map((key) => [key, parameters.get(key) || undefined]));
}

export function formatRoute(route: Route): string {
  const pairs = ROUTE_KEYS.flatMap((key) => (route[key] ? [[key, route[key]]] : []));
  return `#${String(new URLSearchParams(pairs)).replaceAll('%3A', ':')}`;
}

/** Merges `changes` into the route. Adds a history entry, unless `replace` is set or nothing changes. */
export function updateRoute(changes: Route, { replace = false } = {}): void {
  const fragment = formatRoute({ ...getRoute(), ...changes });
  const isUnchanged = fragment === formatRoute(getRoute());
  history[replace || isUnchanged ? 'replaceState' : 'pushState'](null, '', fragment);
  dispatchEvent(new CustomEvent('routechange', { detail: changes }));
}

/** Calls `listener` after each navigation. `changes` is the argument of `updateRoute`, and is empty after Back or Forward. */
export function addRouteListener(listener: (changes: Route) => void): void {
  addEventListener('routechange', (event) => listener((event as CustomEvent<Route>).detail));
  addEventListener('popstate', () => listener({}));
}
