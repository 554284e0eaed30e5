title: Top words
solution: solution
steps:
  - title: The most frequent words
    points: 10
    pipeline:
      - mapred streaming -mapper 'python3 map.py stopwords.txt' -combiner 'python3 sum.py' -reducer 'python3 sum.py'
      - mapred streaming -mapper cat -reducer 'python3 top.py' -numReduceTasks 1 -cmdenv TOP_N=10
    inputs:
      - files: [input/*.txt]
        sideFiles: { stopwords.txt: side/stopwords.txt }
      - files: [hidden/*.txt]
        sideFiles: { stopwords.txt: side/hidden-stopwords.txt }
        env: { TOP_N: '6' }
        hidden: true
    generator: python3 generate.py
    compare: { order: exact }
selftest: { solution: solution, cases: cases }
