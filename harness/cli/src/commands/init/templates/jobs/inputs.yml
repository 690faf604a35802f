inputs:
  url:
    description: The git repository of misplay
    default: "{url}"
  commit:
    description: Its commit. Change this to upgrade
    default: "{commit}"
