# What the workbench's demo says. Its steps are those of preset.yml, and `replies` translates them in order.
en:
  title: "Demo: fix a failing test"
  task: The tests fail. Find the cause and fix it.
  failed: The tests did not pass after all, and the output above says why. `cinch doctor` checks this machine's set-up.
  later: >-
    I am only the demo's script, so I cannot answer that. **Changes** shows what I edited, and **Trajectory** shows
    every step. For a real task, start a new session: it offers to connect a model if you have none.
zh:
  title: 演示：修复失败的测试
  task: 测试没有通过。请找出原因并修复。
  replies:
    - 我先运行测试，看看哪里失败了。
    - 有一个测试少了一分钱。我来读一下这个测试和对应的代码。
    - 每一份都向下取整了，余下的钱没有人付。
    - 已修复。split() 把每一份都向下取整，丢掉了余数。现在排在前面的人各多付一分钱（split.js:4），两个测试都通过了。
  failed: 测试最终没有通过，原因见上面的输出。可以运行 `cinch doctor` 检查本机的配置。
  later: 我只是演示脚本，回答不了新的问题。你可以在“改动”中查看我的修改，在“轨迹”中查看每一步。要处理真实任务，请新建会话；如果还没有模型，可以在那里连接。
