// Nested handlers, destructors and rethrows. Each step tells the host a number, so the trace shows the path taken.

extern "C" __attribute__((import_module("env"), import_name("note"))) void note(int step) noexcept;

namespace {

struct Guard {
  int id;
  ~Guard() { note(-id); }
};

struct Minor {
  int code;
};

struct Major {
  int code;
  ~Major() { note(-9); }
};

struct Unknown {};

// The base-4 digits of the plan say what each call of `risk` throws.
unsigned plan;

[[gnu::noinline]] int risk(int step) {
  note(step);
  unsigned choice = plan & 3;
  plan >>= 2;
  if (choice == 1) throw Minor{step};
  if (choice == 2) throw Major{step};
  if (choice == 3) throw Unknown{};
  return step;
}

// Throws and catches while another exception may be unwinding.
struct Careful {
  ~Careful() {
    try {
      risk(30);
    } catch (...) {
      note(31);
    }
  }
};

[[gnu::noinline]] int nested() {
  Guard outer{1};
  int total = 0;
  try {
    Guard middle{2};
    try {
      Guard inner{3};
      total += risk(10);
    } catch (const Minor &error) {
      Guard handling{4};
      total += error.code + risk(11);
      throw;
    } catch (const Major &) {
      try {
        total += risk(12);
      } catch (const Minor &) {
        note(13);
      }
    }
    total += risk(14);
  } catch (const Minor &error) {
    total += 100 * error.code;
  }
  return total;
}

int (*volatile indirect)() = nested;

[[gnu::noinline]] int retry() {
  int total = 0;
  for (int attempt = 0; attempt < 3; attempt++) {
    try {
      Careful careful;
      total += indirect();
      break;
    } catch (const Major &error) {
      total += 1000 * error.code;
      continue;
    } catch (...) {
      note(20);
      if (attempt == 0) throw;
    }
    total += risk(21);
  }
  return total;
}

}  // namespace

extern "C" __attribute__((export_name("run"))) int run(unsigned choices) {
  plan = choices;
  try {
    return retry();
  } catch (const Unknown &) {
    return -1;
  } catch (...) {
    return -2;
  }
}
