import { escapeHtml, type Figure } from '../plot/figure.ts';
import { renderFigureImage } from '../plot/plotly.ts';
import { GLOSSARY, type TermName } from '../text/glossary.ts';
import { FONT_FAMILY, LIGHT_PALETTE, formatCssVariables } from '../theme/palette.ts';
import STYLE from './report.css?raw';

export interface ReportTable {
  header: readonly string[];
  rows: readonly (readonly string[])[];
  /** Number of leading columns that hold text; the rest are numeric. Defaults to 1. */
  textColumnCount?: number;
}

export interface ReportFigure {
  title: string;
  figure: Figure;
  /** Spans the full page width instead of half. */
  wide?: boolean;
}

export interface ReportSection {
  heading: string;
  text?: string;
  figures?: readonly ReportFigure[];
  table?: ReportTable;
}

/** Every string is plain text; it is HTML-escaped when rendered. */
export interface Report {
  title: string;
  /** Summary of the result, in one or two sentences. */
  lead: string;
  /** Metadata of the run, as label-value pairs. */
  facts: Record<string, string>;
  sections: readonly ReportSection[];
  /** Glossary terms to define at the end, since the report has no tooltips. */
  terms: readonly TermName[];
}

const CONTENT_SECURITY_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

const renderElement = (tag: string, text: string) => `<${tag}>${escapeHtml(text)}</${tag}>`;

function renderDefinitionList(entries: readonly (readonly [string, string])[]): string {
  return `<dl>${entries.map(([name, text]) => renderElement('dt', name) + renderElement('dd', text)).join('')}</dl>`;
}

function renderTable({ header, rows, textColumnCount = 1 }: ReportTable): string {
  const renderRow = (tag: string, cells: readonly string[]) =>
    `<tr>${cells.map((cell, columnIndex) => `<${tag}${columnIndex < textColumnCount ? '' : ' class="number"'}>${escapeHtml(cell)}</${tag}>`).join('')}</tr>`;
  return `<table><thead>${renderRow('th', header)}</thead><tbody>${rows.map((cells) => renderRow('td', cells)).join('\n')}</tbody></table>`;
}

async function renderFigure({ title, figure, wide }: ReportFigure): Promise<string> {
  // An SVG image's URL is percent-encoded, so it holds no quote that could end the attribute.
  const imageUrl = await renderFigureImage(figure, { format: 'svg', width: wide ? 920 : 448, height: 340 });
  return `<figure${wide ? ' class="wide"' : ''}>${renderElement('figcaption', title)}<img alt="" src="${imageUrl}"></figure>`;
}

async function renderSection({ heading, text, figures = [], table }: ReportSection): Promise<string> {
  const images: string[] = [];
  for (const figure of figures) images.push(await renderFigure(figure));
  return [
    renderElement('h2', heading),
    text ? renderElement('p', text) : '',
    images.length > 0 ? `<div class="figures">${images.join('\n')}</div>` : '',
    table ? renderTable(table) : '',
  ].join('\n');
}

/** Renders a self-contained HTML file with no scripts and no network requests. */
export async function renderReport({ title, lead, facts, sections, terms }: Report): Promise<Blob> {
  const body: string[] = [];
  for (const section of sections) body.push(await renderSection(section));
  const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}">
${renderElement('title', title)}
<style>:root{font-family:${FONT_FAMILY};${formatCssVariables(LIGHT_PALETTE)}}${STYLE}</style>
<main>
${renderElement('h1', title)}
<p class="lead">${escapeHtml(lead)}</p>
${renderDefinitionList(Object.entries(facts))}
${body.join('\n')}
<h2>Terms</h2>
${renderDefinitionList(terms.map((name) => GLOSSARY[name]))}
<footer>Made with ToGMAL Desktop</footer>
</main>
</html>`;
  return new Blob([html], { type: 'text/html' });
}
