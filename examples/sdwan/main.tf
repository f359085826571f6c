terraform {
  required_providers {
    sdwan = { source = "example.com/tfvalue/sdwan" }
  }
}

variable "advertise" {
  description = "true, false, or null to inherit from the profile"
  type        = bool
  default     = null
}

resource "sdwan_profile" "branch" {
  name      = "branch"
  advertise = true
  mtu       = 1400
}

resource "sdwan_edge" "paris" {
  name      = "paris"
  profile   = sdwan_profile.branch.id
  advertise = var.advertise

  route {
    prefix = "192.0.2.0/24"
  }
  route {
    prefix    = "198.51.100.0/24"
    advertise = false
  }

  # The SDK cannot declare these three.
  metadata = { rack = 7, contacts = ["noc"] }
  peers = {
    transit = { address = "203.0.113.1", asn = 64500 }
  }
  link "fibre" {
    mbps = 1000
  }
}
