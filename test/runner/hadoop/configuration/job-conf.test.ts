import { expect, it } from 'vitest';
import { parseJobConf } from '../../../../runner/hadoop/configuration/job-conf.ts';
import { parseConfiguration } from '../../../../runner/hadoop/configuration/parse-configuration.ts';
import { createSiteXml } from '../../../support/mock-cluster.ts';
import { getRecordedJob } from '../../../support/reference-run.ts';

const parseXml = (xml) => parseJobConf(Buffer.from(xml));

it('reads a recorded configuration, with its variables expanded', () => {
  const conf = parseXml(getRecordedJob('hdp-daily').conf);
  expect(conf.get('mapreduce.job.reduces')).toBe('2');
  expect(conf.get('mapreduce.jobhistory.done-dir')).toBe('/tmp/hadoop-yarn/staging/history/done');
  expect(conf.get('no.such.key')).toBeUndefined();
});

it('the fast path matches the XML parser, and skips commented-out properties', () => {
  const xml = String(getRecordedJob('hdp-daily').conf);
  const conf = parseXml(xml);
  const literal = [...parseConfiguration(xml)].filter(([, value]) => !value.includes('${'));
  expect(literal.length).toBeGreaterThan(500);
  expect(literal.map(([key]) => [key, conf.get(key)])).toEqual(literal);
  expect(
    parseXml(createSiteXml({ a: 1 }).replace(/<property>.*<\/property>/, '<!-- $& -->')).get('a'),
  ).toBeUndefined();
});

it('reads escapes, CDATA and comments, after a BOM', () => {
  const conf = parseXml(`\uFEFF${createSiteXml({ ' a ': '&lt;&#9;<!-- note --><![CDATA[&]]> ' })}`);
  expect(conf.get('a')).toBe('<\t& ');
});

it('leaves undefined variables unexpanded, and terminates on cycles', () => {
  const conf = parseXml(
    createSiteXml({ unknown: '${env.HOME}', cycle: '${cycle}', dollar: '${sign}', sign: '$$' }),
  );
  expect(['unknown', 'cycle', 'dollar'].map(conf.get)).toEqual(['${env.HOME}', '${cycle}', '$$']);
});

it.each([
  ['that is truncated', getRecordedJob('hdp-daily').conf.subarray(0, 5000), /unclosed/],
  ['with entities', '<!DOCTYPE c [<!ENTITY a "aaaa">]><configuration>&a;</configuration>', /entities/],
  ['nested deeply', `<configuration>${'<a>'.repeat(100_000)}`, /nested/],
  ['with another root element', '<html></html>', /not a Hadoop configuration/],
])('rejects XML %s', (_, xml, message) => {
  expect(() => parseXml(xml)).toThrow(message);
});

it('keeps the changed, added and removed properties of consecutive jobs apart', () => {
  const xml = String(getRecordedJob('hdp-daily').conf);
  const files = [
    xml,
    xml.replace('mapreduce.job.reduces</name><value>2', 'mapreduce.job.reduces</name><value>7'),
    xml.replace('<name>mapreduce.job.reduces</name>', '<name>added</name>'),
    createSiteXml({ added: '값' }),
    xml,
  ];
  expect(files.map(parseXml).map(({ get }) => [get('mapreduce.job.reduces'), get('added')])).toEqual([
    ['2', undefined],
    ['7', undefined],
    [undefined, '2'],
    [undefined, '값'],
    ['2', undefined],
  ]);
});
