import './projects.css'
import { useRoute } from 'cinch/client'
import type { ReactNode } from 'react'
import { ProjectList } from './list'
import { ProjectPage } from './project'

export default function ProjectsPage(): ReactNode {
  const { project } = useRoute()
  // The key is what clears the assistant's history on a switch.
  return (
    <div className="projects stack">{project ? <ProjectPage key={project} path={project} /> : <ProjectList />}</div>
  )
}
