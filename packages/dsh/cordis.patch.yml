- insert:
    - id: tenet
      name: tenet-dsh
