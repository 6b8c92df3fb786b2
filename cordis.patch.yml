- insert:
    - id: tacit
      name: dsh-tacit
