"kept": 保留
