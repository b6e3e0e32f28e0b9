// Finding points of a drawing by place and by direction.

import type { Drawing, DrawnPoint } from "../library/types";

export interface Place {
  x: number;
  y: number;
}

export const ARROWS: Record<string, Place | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export function distance(a: Place, b: Place): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function cheapest<T>(items: T[], cost: (item: T) => number): T | undefined {
  const costs = items.map(cost);
  const least = Math.min(...costs);
  return least < Infinity ? items[costs.indexOf(least)] : undefined;
}

/** The point that a tap at `place` means. A finger may miss by some way. */
export function pointAt(drawing: Drawing, place: Place): DrawnPoint | undefined {
  const nearest = cheapest(drawing.points, (point) => distance(point, place));
  return nearest && distance(nearest, place) < 2.5 * drawing.piece_radius ? nearest : undefined;
}

/** The point that an arrow key leads to. Straying sideways costs more than going far. */
export function pointToward(drawing: Drawing, from: Place, way: Place): DrawnPoint | undefined {
  return cheapest(drawing.points, (point) => {
    const [x, y] = [point.x - from.x, point.y - from.y];
    const ahead = x * way.x + y * way.y;
    return ahead > drawing.piece_radius / 10
      ? ahead + 2 * Math.abs(x * way.y - y * way.x)
      : Infinity;
  });
}
