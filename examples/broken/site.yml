- hosts: all
  roles: [chrony]
