// Real-world values of the fields of an access log. The first of each list is the most ordinary.
import { DICTIONARY } from 'hadoop-streaming-grader';
import { MONTHS } from '../../reference/oracle/index.ts';

const splitWords = (text: string): string[] => text.trim().split(/\s+/);
const DAY_MS = 86_400_000;

export const padNumber = (value: number | string): string => String(value).padStart(2, '0');

export function formatLogDate(date: Date): string {
  return `${padNumber(date.getUTCDate())}/${MONTHS[date.getUTCMonth()]}/${date.getUTCFullYear()}`;
}

export function listDatesOfYear(year: number): string[] {
  return Array.from({ length: 366 }, (_, day) =>
    formatLogDate(new Date(Date.UTC(year, 0, 1) + day * DAY_MS)),
  );
}

/** Returns day number `index` from 1 January 2001. It wraps around after about 80 years. */
export function getDistinctDate(index: number): string {
  return formatLogDate(new Date(Date.UTC(2001, 0, 1 + (index % 30_000))));
}

/** Leap years, the ends of the Unix epoch and of two-digit years, and years whose first week is unusual. */
const YEARS = [
  1900, 1968, 1969, 1970, 1995, 2000, 2009, 2020, 2021, 2024, 2025, 2027, 2032, 2038, 2069, 2099, 2100,
];

export const DATES = [
  '01/Mar/2026',
  ...listDatesOfYear(2026),
  ...YEARS.flatMap((year) =>
    ['01/Jan', '28/Feb', '29/Feb', '01/Mar', '31/Dec'].map((day) => `${day}/${year}`),
  ),
];

export const TIMES = [
  '10:00:00',
  ...Array.from({ length: 60 }, (_, index) => [index % 24, index, (index * 7) % 60].map(padNumber).join(':')),
  ...splitWords('00:00:00 00:00:01 00:59:59 02:30:00 08:59:59 09:00:00 12:00:00 23:00:00 23:59:00 23:59:59'),
];

export const ZONES =
  splitWords(`+0900 +0000 -0000 +0100 +0200 +0300 +0330 +0530 +0545 +0800 +0930 +1000 +1200 +1245
  +1300 +1400 -0100 -0300 -0330 -0400 -0500 -0700 -0800 -0930 -1000 -1200`);

export const HOSTS = [
  '192.0.2.1',
  ...DICTIONARY.addresses,
  '-',
  'proxy.example.com',
  'gw.corp.internal',
  '192.0.2.1,10.0.0.1',
];

export const USERS = [
  'member17',
  ...DICTIONARY.words,
  ...splitWords('kim@example.com CORP\\kim "" 1001 Kim j.kim 김철수'),
];

export const METHODS =
  splitWords(`GET POST HEAD PUT DELETE PATCH OPTIONS TRACE CONNECT PROPFIND MKCOL PURGE PRI M-SEARCH
  VERSION-CONTROL RPC_IN_DATA get Post`);

export const PATHS =
  splitWords(`/cart / /index.html /index.php /docs/index.html /default.aspx /favicon.ico /robots.txt
  /sitemap.xml /health /healthz /ping /status /metrics /server-status /login /logout /admin /admin/ /admin/users
  /wp-login.php /.env /.git/config /.well-known/acme /api /api/ /api/v1/orders /api/v2/orders/17 /static/app.js
  /static/site.css /static/app.3f9a1c2b.js /assets/font.woff2 /img/a.png /img/a.JPG /img/a.gif /a.svg /a.json /a.tar.gz
  /a.pdf /a.htm /a. /a/. /a/.. /./a /../a /a/./b /a/b/../c /a// /a/b/ /a/b/c/d/e/f/g/h/i/j/k/l /7 /0 /007 /item/1 /item/-1
  /item/12345678901 /2026/03/01 /ko/about /en-US/ /~kim /@kim /u/123e4567-e89b-12d3-a456-426614174000 /a%2Fb /a%3Fb /%41
  /%c3%a9 /100% /a+b /search?q=a /search?q= /search?q /search?b=2&a=1 /search?a=1&a=1 /search?q=a+b /search?q=a%20b
  /search?q=A& /a/?b=/ /?a /a??b /a?b?c /go?to=https://shop.example/a /go/http://shop.example /a?utm_source=mail&id=7
  /a?token=secret /a.php?id=1 /HTTP/1.1 /event/summer /공지 /Café`);

export const PROTOCOLS = splitWords(
  'HTTP/1.1 HTTP/1.0 HTTP/2.0 HTTP/2 HTTP/3 HTTP/3.0 HTTP/0.9 HTTP/1.10 http/1.1 SPDY/3 -',
);

export const STATUSES =
  splitWords(`200 100 101 199 201 204 206 299 301 302 304 307 400 401 403 404 405 408 418 429 444 499
  500 502 503 504 520 599 600 777 999`);

export const SIZES = ['5120', '-', ...DICTIONARY.numbers, '12', '200', '1048577', '5.1K'];

export const REFERRERS = [
  'https://shop.example/',
  ...splitWords(`- http://shop.example/cart https://www.google.com/search?q=a https://shop.example/a#top http://localhost:8080/
    android-app://com.example/ http://[::1]/ http://[broken /cart about:blank`),
  '',
];

export const AGENTS = [
  'curl/8.5.0',
  ...splitWords(`- Wget/1.21 python-requests/2.31 Go-http-client/1.1 kube-probe/1.29 ELB-HealthChecker/2.0 Java/17
    Prometheus/2.45 sqlmap/1.7`),
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/133.0 Safari/537.36',
  'Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) Mobile/15E148 [FBAN/FBIOS]',
  'Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)',
  'Mozilla/4.0 (compatible; MSIE 6.0) spider crawler',
  'Apache/2.4 (internal dummy connection)',
  'App \\"beta\\" 200 1',
  '',
];

/** Text after the user agent, or after the size if there is none. */
export const EXTRA_COLUMNS = [
  '0.012',
  ...splitWords('- 0 200 503 "-" "10.0.0.1" rt=0.5 HIT'),
  '500 12',
  '"a" "b" "c"',
  '192.0.2.2 - - [02/Apr/2027:11:00:00 +0000] "POST /next HTTP/1.1" 404 7',
];
