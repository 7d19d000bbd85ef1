// What a rank can do in a job that has `hosts`. Any thread may call these.
#pragma once

#include <string>
#include <vector>

namespace yoke::test {

enum class How {
  silently,   // Packets across the cut vanish. The hosts on each side still reach each other.
  link_down,  // The eth0 of each of these hosts goes down.
  reset,      // Their TCP connections are reset, once.
};

// Separates these hosts from the rest. One rank calls it, on any host, and it holds on return.
void cut_off(const std::vector<int>& hosts, How how);
// Undoes every cut.
void mend();

// The IPv4 address of a host's eth0.
std::string address_of_host(int host);
// What this rank's host has sent on eth0, headers included.
long bytes_sent();

// Notes pass between ranks through files, so neither Yoke nor a cut affects them.
void leave_note(const std::string& name, const std::string& text = "");
// Throws if no rank has left that note within a minute.
std::string await_note(const std::string& name);
// Returns once all of `ranks`, or else all of the job, have called it. A name serves once.
void meet(const std::string& name, std::vector<int> ranks = {});

}  // namespace yoke::test
