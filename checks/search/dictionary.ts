// Real-world values that programs and their libraries treat specially. No value contains whitespace.

const splitWords = (text: string): string[] => text.trim().split(/\s+/);

export const DICTIONARY = {
  /** Placeholders, keywords and column headers. */
  words:
    splitWords(`- -- None null NULL nil NaN nan inf true True false undefined N/A unknown total TOTAL key count
    status error ERROR EOF END test admin root guest anonymous __proto__ constructor`),
  numbers:
    splitWords(`0 00 1 -1 +1 007 7 7.0 1e3 1_000 1,000 0x1F .5 255 256 65535 65536 2147483647 2147483648
    4294967296 9007199254740993 18446744073709551616`),
  /** Quotes, escapes, and the syntax of formats, shells and regular expressions. */
  syntax:
    splitWords(String.raw`"" "a" 'a' "a a" \" \\ \n \t \x22 \x20 \u0041 %s %d %% %zz %2F %20 %09 %0A %00 %25 %FF %C3%A9
    {} {0} [] [a] () <a> $a &amp; .. ... // /* :: ?? && || == ## a,b a=b`),
  /** Text that case folding, normalization or a narrow encoding changes. */
  unicode: [
    'é',
    'àÅ',
    'e\u0301',
    'ß',
    'İ',
    'ﬁ',
    'Ａ',
    '한글',
    '\u1112\u1161\u11ab',
    '日本語',
    'я',
    'ع',
    '€',
    '“a”',
    '😀',
    '𠀀',
  ],
  addresses:
    splitWords(`127.0.0.1 10.0.0.1 172.16.0.1 192.168.0.1 169.254.0.1 100.64.0.1 0.0.0.0 255.255.255.255
    224.0.0.1 8.8.8.8 66.249.66.1 203.0.113.255 198.51.100.0 010.001.000.001 999.1.1.1 192.0.2.1:8080 ::1 :: fe80::1%eth0
    ::ffff:192.0.2.1 2606:4700::1111 [2001:db8::1] localhost crawl-1.bot.example HOST_1.EXAMPLE`),
} satisfies Record<string, readonly string[]>;

/** Every printable ASCII character that is not a letter, a digit or a space. */
export const PUNCTUATION = [...'!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~'];
