# yaml-language-server: $schema=./schemas/suite.schema.json
version: 1.4.1
language: 1
groups: [base, OP, SAFE, FID]
