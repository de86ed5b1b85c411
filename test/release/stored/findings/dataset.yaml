- subset: Web
  targets:
    - target_id: app
