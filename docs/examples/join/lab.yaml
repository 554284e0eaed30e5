title: Customers and their orders
solution: solution
steps:
  - title: Left outer join on the customer id
    points: 10
    pipeline:
      - mapred streaming -files map,reduce -input shop -output joined -mapper ./map -reducer ./reduce
    inputs:
      - files: [input/customers.tsv, input/orders.tsv]
      - files: [hidden/*.tsv]
        hidden: true
    compare: { order: any }
selftest: { solution: solution, cases: cases }
