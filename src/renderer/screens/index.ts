import type { LucideIcon } from '@lucide/svelte';
import ChartSpline from '@lucide/svelte/icons/chart-spline';
import Database from '@lucide/svelte/icons/database';
import FlaskConical from '@lucide/svelte/icons/flask-conical';
import Gauge from '@lucide/svelte/icons/gauge';
import Settings from '@lucide/svelte/icons/settings';
import SlidersHorizontal from '@lucide/svelte/icons/sliders-horizontal';
import type { Component } from 'svelte';
import Assess from './assess/Assess.svelte';
import type { ScreenName } from '../state/navigation.svelte.ts';

export interface ScreenEntry {
  name: ScreenName;
  title: string;
  icon: LucideIcon;
  /** The parent screen, which is highlighted in the sidebar while this one is open. */
  parentScreen?: ScreenName;
  load: () => Promise<{ default: Component }>;
}

/** In sidebar order. Only Assess is in the initial bundle; the rest are lazy-loaded. */
export const SCREENS: ScreenEntry[] = [
  { name: 'assess', title: 'Assess', icon: Gauge, load: async () => ({ default: Assess }) },
  {
    name: 'workbench',
    title: 'Workbench',
    icon: SlidersHorizontal,
    load: () => import('./workbench/Workbench.svelte'),
  },
  {
    name: 'evaluate',
    title: 'Evaluate',
    icon: ChartSpline,
    load: () => import('./evaluate/Evaluate.svelte'),
  },
  { name: 'bank', title: 'Bank', icon: Database, load: () => import('./bank/Bank.svelte') },
  { name: 'measure', title: 'Measure', icon: FlaskConical, load: () => import('./measure/Measure.svelte') },
  {
    name: 'score-file',
    title: 'Score a file',
    icon: Gauge,
    parentScreen: 'assess',
    load: () => import('./score-file/ScoreFile.svelte'),
  },
  {
    name: 'vary',
    title: 'Vary and compare',
    icon: Gauge,
    parentScreen: 'assess',
    load: () => import('./vary/Vary.svelte'),
  },
  {
    name: 'triage',
    title: 'Triage',
    icon: Gauge,
    parentScreen: 'assess',
    load: () => import('./triage/Triage.svelte'),
  },
  { name: 'settings', title: 'Settings', icon: Settings, load: () => import('./settings/Settings.svelte') },
];
