# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: unthrottled
name: skips the test if a rate limit turned down a part of a batch, which cannot be sent again as it was
takes: [reply]

steps:
  - needs:
      a batch that stays within the rate limits:
        none: $leaves($reply.json ?? [])[$endsWith(path, 'mhs_code') and value = 'MHS.LIMIT.RATE_EXCEEDED']
        remedy: raise the rate limit of the endpoint, or of the probe, for the run
